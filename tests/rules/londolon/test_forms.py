import pytest

from rules.core import effects, roster
from rules.core.library import transfer
from saves.live_game import LiveGame
from tests.rules.londolon.cases import read_cases
from tests.support import Table

DRUID = "pc Cade class=druid level=7 build=standard"


@pytest.mark.parametrize("case", list(read_cases("forms.txt")), ids=lambda case: case.name)
def test_forms_and_summons(case):
    case.play()


def test_a_save_with_forms_and_summons_opens_as_it_was_left(tmp_path):
    save = LiveGame(tmp_path / "fight.json", "londolon", seed=1)
    for line in (
        DRUID,
        "add ogre",
        "Cade: cast conjure animals form=wolf",
        'Cade: use "wild shape" form=wolf',
        "start",
    ):
        save.run(line)
    save.close()
    reopened = LiveGame(tmp_path / "fight.json", "londolon")
    assert reopened.game.state == save.game.state
    assert len(reopened.game.state.order) == 10
    reopened.close()


def test_a_summoner_can_be_removed_along_with_what_it_summoned():
    table = Table("londolon", f"{DRUID}\nadd ogre\nCade: cast conjure animals form=wolf\nstart\nremove party")
    assert [one["name"] for one in table.state["combatants"]] == ["Ogre"]


def test_the_library_keeps_neither_a_form_nor_summons():
    table = Table("londolon", f'{DRUID}\nCade: cast conjure animals form=wolf\nCade: use "wild shape" form=wolf')
    table.run("keep party")
    (cade,) = table.last.record.events[0].creatures
    assert (cade.sheet.form, cade.sheet.max_hp) == (None, 52)


def test_a_hero_goes_to_another_save_in_its_form_and_can_leave_it():
    table = Table("londolon", f'{DRUID}\nCade: use "wild shape" form=wolf')
    there = transfer.offstage(table.game.system, Table("londolon", "add ogre").game.state)
    roster.enlist(there, transfer.unpacked(there, transfer.packed(table.game.system, table.game.state, [1]), 2))
    assert there[2].sheet.form.name == "Wolf"
    effects.lift(there, 2, "wild shape")
    assert (there[2].sheet.form, there[2].sheet.hp) == (None, 52)
