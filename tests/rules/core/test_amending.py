import random

import pytest

from rules.core.errors import AgainstRules, NotUnderstood, Question
from rules.core.odds.preview import preview
from rules.core.play import Answers
from rules.registry import SYSTEMS
from saves.examples import read_script
from saves.live_game import LiveGame
from tests.monkey import Monkey
from tests.support import Table

ARIA = 'pc Aria hp=40 ac=15 init=20 attack="Sword +5 1d8+3"'
FIGHT = f"""
    {ARIA}
    add ogre init=5
    start
    damage Ogre 21
    next
    attack Aria @ 12 3 4
    note it roars
"""


def commands(table):
    return [step.command for step in table.game.timeline.steps]


def test_an_amendment_is_one_step_that_one_undo_takes_back():
    table = Table("londolon", FIGHT)
    before, steps = table.game.state, list(table.game.timeline.steps)
    table.run("amend 4 damage Ogre 12")
    assert (table["Ogre"]["hp"], table["Aria"]["hp"], len(table.game.timeline)) == (47, 29, 8)
    assert table.log == ["Amended step 4, which was: damage Ogre 21", "Ogre: 38/59 → 47/59"]
    table.run("undo")
    assert (table.game.state, table.game.timeline.steps) == (before, steps)
    table.run("redo")
    assert table["Ogre"]["hp"] == 47


def test_dice_that_the_tracker_rolled_are_kept_too():
    table = Table("londolon", f"{FIGHT}\ndamage Ogre 3d10\nroll 20d20")
    rolled, hp = [step.dice for step in table.game.timeline.steps], table["Ogre"]["hp"]
    table.run("amend 4 damage Ogre 1")
    assert [step.dice for step in table.game.timeline.steps[:-1]] == rolled
    assert table["Ogre"]["hp"] == hp + 20


def test_a_later_roll_is_judged_again():
    table = Table("londolon", FIGHT)
    amendment = f"amend 1 {ARIA.replace('ac=15', 'ac=19')}"
    changes = ["Step 6: Ogre, Greatclub: hit → miss", "Aria: 29/40 → 40/40"]
    assert preview(table.game, amendment) == changes
    table.run(amendment)
    assert table.log[1:] == changes


def test_dice_that_a_miss_left_unused_come_back_with_the_hit():
    table = Table("londolon", FIGHT.replace("12 3 4", "12"))
    hp = table["Aria"]["hp"]
    table.run(f"amend 1 {ARIA.replace('ac=15', 'ac=19')}\namend 1 {ARIA}")
    assert table["Aria"]["hp"] == hp < 40


def test_a_preview_shows_no_die_that_has_yet_to_be_rolled():
    table = Table("londolon", FIGHT.replace("12 3 4", "8"))
    assert preview(table.game, f"amend 1 {ARIA.replace('ac=15', 'ac=10')}") == [
        "Step 6: Ogre, Greatclub: miss → hit",
        "Step 6: new dice, 2d8",
        "The rest depends on the new dice",
    ]


def test_a_preview_warns_of_a_step_that_the_new_dice_might_break():
    table = Table("londolon", FIGHT)
    assert "Depending on the new dice: That would break step 6" in preview(table.game, "amend 4 damage Ogre 1d100")[-1]


def test_typed_faces_replace_the_old_ones_and_the_rest_stay():
    table = Table("londolon", FIGHT)
    table.run("amend 6 attack Aria @ 15 8")
    assert table["Aria"]["hp"] == 40 - (8 + 4 + 4)


@pytest.mark.parametrize(
    ("amendment", "kind", "message"),
    [
        ("amend 4 remove Aria", AgainstRules, "step 6 (attack Aria @ 12 3 4): Aria would not be there"),
        ("amend 4 damage Ogre 100", AgainstRules, "step 6 (attack Aria @ 12 3 4): Ogre did that"),
        ("amend 8 next", NotUnderstood, "There is no step 8: the last is 7"),
        ("amend 7 undo", NotUnderstood, "cannot become undo"),
        ("amend 7 state", NotUnderstood, "cannot become state"),
        ("amend 4 damage Nobody 1", NotUnderstood, "Nobody here is called"),
    ],
)
def test_what_cannot_stand_is_refused_by_name(amendment, kind, message):
    assert message in Table("londolon", FIGHT).refusal(amendment, kind)


def test_force_keeps_a_later_step_as_the_gms_ruling():
    table = Table("londolon", FIGHT)
    table.run("force amend 4 damage Ogre 100")
    assert (table["Ogre"]["status"], table["Aria"]["hp"]) == ("dead", 29)
    assert any(line.startswith("Step 6: GM's ruling") for line in table.log)


def test_force_drops_a_later_step_that_cannot_stand_at_all():
    table = Table("londolon", f"{ARIA}\npc Bo hp=99\ndamage Aria 41\ndeathsave Aria @ 12\ndamage Bo 1")
    assert "step 4" in table.refusal("amend 3 damage Bo 41", AgainstRules)
    table.run("force amend 3 damage Bo 41")
    assert (table["Aria"]["hp"], table["Bo"]["hp"]) == (40, 57)
    assert commands(table)[3] == "note Dropped by an amendment: deathsave Aria @ 12"
    table.run("amend 3 damage Aria 41\namend 4 deathsave Aria")
    assert table.last.result["total"] == 12


def test_later_steps_follow_a_combatant_whose_tag_or_name_has_changed():
    table = Table("londolon", "pc Aria hp=20\nadd goblin\nadd ogre\ndamage C 9\ndamage Aria 2")
    table.run("amend 2 add 3 goblin\namend 1 pc Arya hp=20")
    assert commands(table)[3:5] == ["damage E 9", "damage Arya 2"]
    assert [table[name]["hp"] for name in ("Ogre", "Goblin 2", "Arya")] == [50, 7, 18]


def test_a_player_is_not_asked_again_for_a_roll_but_is_for_a_new_one():
    table = Table("londolon", f"option players-roll=on\n{ARIA}\nadd Brute hp=30 ac=16 init=5\nstart")
    said = {}
    for answer in ("14", None):
        try:
            table.run("attack Brute", Answers(said, can_ask=True))
        except Question as question:
            said[question.key] = answer
    amendment = "amend 3 add Brute hp=30 ac=13 init=5"
    with pytest.raises(Question, match=r"Step 5: Aria.*1d8\+3") as asked:
        table.run(amendment, Answers(can_ask=True))
    table.run(amendment, Answers({asked.value.key: "9"}, can_ask=True))
    assert table["Brute"]["hp"] == 21


def test_a_later_step_that_draws_foes_and_starts_a_fight_still_does_both():
    table = Table("hippogryph", "add Statue side=party\nremove Statue\npc Ann str=2 attack=str\nsolo easy")
    table.run("amend 1 add Statue side=party hidden=yes")
    assert table.state["round"] == 1 and len(table.state["order"]) > 1


def test_the_file_only_grows_and_reopens_as_amended(tmp_path):
    path = tmp_path / "fight.json"
    with LiveGame(path, "londolon", 1) as save:
        for command in FIGHT.strip().splitlines():
            save.run(command)
        before = path.read_bytes()
        save.run("amend 4 damage Ogre 12")
    assert path.read_bytes().startswith(before.removesuffix(b"]}"))
    with LiveGame(path) as reopened:
        assert reopened.game.state == save.game.state
        reopened.run("undo")
        assert reopened.game.timeline.steps[3].command == "damage Ogre 21"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(4))
def test_deciding_every_step_again_gives_the_same_fight(system, seed):
    """The amendment changes only a bystander, but that is enough to make each later step be decided afresh."""
    table = Table(system, "\n".join(["add Statue side=object", *read_script(system)[1]]), seed)
    chance = random.Random(seed)
    monkey = Monkey(table.game, chance)
    for _ in range(60):
        command = chance.choice([monkey.command(), monkey.offered(), "auto"])
        if not {"amend", "undo", "redo", "solo", "Statue"} & set(command.replace(",", " ").split()):
            monkey.give(table.game.run, command)
            if 1 not in table.game.state.combatants:
                # It can be broken or removed by its tag.
                table.run("undo")
    before = table.state
    table.run("amend 1 add Statue side=object hidden=yes")
    assert table["Statue"]["hidden"]
    others = [[one for one in state.pop("combatants") if one["name"] != "Statue"] for state in (before, table.state)]
    assert others[0] == others[1]
    assert before.items() <= table.state.items()
