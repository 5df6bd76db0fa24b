"""What spells do: a case for each combat spell, the reactions, and a GM's own spells."""

import pytest

from rules.core.errors import AgainstRules, NotUnderstood
from rules.core.features import parser
from rules.core.library.creature_store import CreatureStore
from rules.londolon.magic import entries
from rules.londolon.magic.srd_spells import every_spell
from rules.londolon.mechanics.words import WORDS
from tests.keyboard import Keyboard
from tests.rules.londolon.conftest import ARIA, IONE
from tests.rules.londolon.spell_cases import CASES, first_fault

FIREBALL = "cast fireball Aria,Ione @" + " 6" * 8 + " 1 1"


@pytest.mark.parametrize("name", CASES)
def test_a_combat_spell_does_what_its_text_says(name):
    assert first_fault(name) == ""


def test_every_spell_and_every_name_that_brings_rules_is_understood(table):
    table()
    assert len(CASES) == 180
    for spell in every_spell().values():
        entries.check(spell)
    assert all(parser.read(WORDS, line) for catalogue in WORDS.catalogues for line in catalogue().values())


def test_a_condition_named_after_a_spell_brings_its_rules(fight):
    fight.run('condition Ogre "hold monster"\ncondition Aria aid\ncondition Ione "phantasmal killer" by=Ione')
    assert ("paralyzed" in fight["Ogre"]["conditions"], fight["Aria"]["max_hp"]) == (True, 45)
    fight.run("next @ 12 1 1 1 1")
    assert fight["Ione"]["hp"] == 26


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("Ione: cast hold person Ogre", "it works only if the target is humanoid"),
        ("Ione: cast cure wounds Zombie", "it fails if the target is undead"),
        ("Ione: cast fireball Rakshasa", "Limited Magic Immunity stops Fireball"),
        ("save Rakshasa fireball 15", "Limited Magic Immunity stops Fireball"),
        ("Ione: cast magic missile Tarrasque", "Reflective Carapace stops Magic Missile"),
        ("Aria: cast power word kill Bram", "which is not known"),
    ],
)
def test_a_target_that_cannot_be_affected_is_passed_over_with_the_reason(table, command, reason):
    t = table("add ogre\nadd rakshasa\nadd tarrasque\nadd zombie\npc Bram")
    before = [(one["hp"], one["status"], one["conditions"]) for one in t.state["combatants"]]
    t.run(command)
    assert reason in t.log[-1]
    assert [(one["hp"], one["status"], one["conditions"]) for one in t.state["combatants"]] == before


@pytest.fixture
def duel(table):
    """A mage is up, with Counterspell as Ione has."""
    return table("set Ione spells=counterspell,shield slots=4,3,3,1\nadd mage init=25\nstart")


def test_counterspell_takes_back_a_spell_that_felled_its_caster_and_ended_her_own(duel):
    duel.run(f"Ione: cast bless Aria free\n{FIREBALL} 1")
    assert (duel["Ione"]["status"], duel["Aria"]["conditions"]) == ("dying", ["unconscious", "prone"])
    duel.run("Ione: cast counterspell")
    assert (duel["Ione"]["hp"], duel["Ione"]["conditions"], duel["Ione"]["concentration"]) == (30, [], "Bless")
    assert (duel["Aria"]["hp"], duel["Aria"]["conditions"]) == (40, ["bless"])
    assert (duel["Ione"]["slots"], duel["Mage"]["slots"]) == ([3, 3, 2, 1], [4, 3, 2, 3, 1])


def test_a_counterspell_can_be_countered(duel):
    duel.run("cast hold person Aria @ 1\nIone: cast counterspell\nMage: cast counterspell")
    assert (duel["Aria"]["conditions"], duel["Mage"]["concentration"]) == (["paralyzed"], "Hold Person")


@pytest.mark.parametrize(("face", "conditions"), [(10, ["invisible"]), (11, [])])
def test_a_higher_spell_takes_a_check(duel, face, conditions):
    duel.run(f"cast greater invisibility Mage\nIone: cast counterspell 3 @ {face}")
    assert (duel["Mage"]["conditions"], duel["Ione"]["slots"][2]) == (conditions, 2)


def test_a_countered_haste_leaves_no_lethargy(duel):
    duel.run("cast haste Mage\nnext\nIone: cast counterspell")
    assert (duel["Mage"]["conditions"], duel["Mage"]["concentration"]) == ([], None)


@pytest.mark.parametrize("since", ["", "cast mage armor Mage\nnext\ndodge", "cast mage armor Mage\nnext\ndodge\nnext"])
def test_counterspell_with_nothing_to_answer_spends_nothing(duel, since):
    duel.run(since)
    assert "nothing to answer" in duel.refusal("Ione: cast counterspell", AgainstRules)


def test_a_late_shield_leaves_the_reaction_of_a_turn_begun_since(table):
    t = table("add ogre init=16\nstart\nnext\nattack Ione @ 8 1 1\nnext\ncast shield")
    assert (t["Ione"]["hp"], t["Ione"]["budget"]["reaction"], t["Ione"]["conditions"]) == (30, 1, [])


def test_a_reaction_ends_invisibility_as_any_spell_does(fight):
    fight.run("Ione: cast invisibility Ione free\nIone: cast shield")
    assert fight["Ione"]["conditions"] == ["shield"]


def test_counterspell_takes_one_key(tmp_path):
    script = f"{ARIA}\n{IONE}\nset Ione spells=counterspell\nadd mage init=25\nstart\n{FIREBALL}"
    keys = Keyboard.at_fight(tmp_path / "fight.json", script)
    assert "Counterspell Fireball" in keys.text
    assert keys.press("y") == 1
    assert (keys["Aria"]["hp"], keys["Ione"]["hp"], keys["Ione"]["slots"]) == (40, 30, [4, 3, 1])


def test_spirit_guardians_take_one_key_for_each_victims_turn(tmp_path):
    script = (
        f'{ARIA}\n{IONE}\nset Ione spells="spirit guardians"\nadd 2 ogre init=5\nstart\nnext\ncast spirit guardians'
    )
    keys = Keyboard.at_fight(tmp_path / "fight.json", script)
    for victim in ("Ogre 1", "Ogre 2"):
        keys.press("n")
        assert keys[victim]["hp"] == 59
        assert keys.press("y") == 1
        assert keys[victim]["hp"] < 59
        assert "Spirit Guardians, if" not in keys.text


def test_with_zones_spirit_guardians_strike_by_themselves_and_only_once(table):
    t = table(
        "zones Gate\nset Ione at=Gate\nadd ogre init=5 at=Gate\nstart\nnext\ncast spirit guardians\nnext @ 2 2 2 1"
    )
    t.run("Ione: cast spirit guardians Ogre again")
    assert (t["Ogre"]["hp"], t["Ogre"]["budget"]["movement"]) == (53, 20)


@pytest.mark.parametrize("turn", ["attack Ogre @ 2\ndodge", "dodge\nattack Ogre @ 2", "dash\nattack Ogre @ 2"])
def test_haste_gives_its_extra_action_in_either_order(fight, turn):
    fight.run(f"condition Aria haste\n{turn}")
    assert "has used the action" in fight.refusal("attack Ogre", AgainstRules)


def test_haste_does_not_buy_a_second_spell(fight):
    fight.run("condition Ione haste\nnext\ncast fire bolt Ogre @ 2")
    assert "has used the action" in fight.refusal("cast fire bolt Ogre", AgainstRules)


def test_a_stable_hero_comes_round_after_1d4_hours_however_they_pass(table):
    t = table("damage Aria 40\nstabilize Aria\nwait minutes=30\nwait hours=2 @ 3")
    assert t["Aria"]["status"] == "stable"
    t.run("wait minutes=30")
    assert (t["Aria"]["hp"], t["Aria"]["status"]) == (1, "up")


class Homebrew(CreatureStore):
    def __init__(self, name, **table):
        self.spells = {name.lower(): {"name": name, **table}}

    def homebrew(self, kind):
        return self.spells if kind == "spells" else {}


def test_a_gms_own_spell_is_cast_and_brings_its_rules_by_name(fight):
    lash = {"level": 2, "save": "con", "amount": "{3+above}d6", "types": "cold", "effect": "speed x0.5"}
    fight.game.store = Homebrew("Rime Lash", **lash)
    fight.run('next\ncast rime lash 3 Ogre @ 2 2 2 2 1\ncondition Aria "rime lash"')
    assert (fight["Ogre"]["hp"], fight["Ogre"]["budget"]["movement"], fight["Ione"]["slots"]) == (51, 20, [4, 3, 1])
    assert fight["Aria"]["budget"]["movement"] == 15


def test_a_gms_table_changes_only_its_keys_of_an_srd_spell(fight):
    fight.game.store = Homebrew("Fireball", amount="1d6")
    fight.run("next\ncast fireball Ogre @ 6 20")
    assert fight["Ogre"]["hp"] == 56


@pytest.mark.parametrize(
    ("entry", "word"),
    [
        ({"efect": "ac +1"}, "efect"),
        ({"effect": "ac plus 1"}, "plus"),
        ({"amount": "{2+abve}d6"}, "abve"),
        ({"level": "two"}, "level"),
        ({"save": "luck"}, "luck"),
        ({"types": ["fier"]}, "fier"),
        ({"targets": "lots"}, "targets"),
        ({"from": {"12": {}}}, "12"),
        ({"choices": {"hot": {"later": {"gives": "cake"}}}}, "cake"),
    ],
)
def test_a_gms_spell_that_is_not_understood_is_refused_by_the_word(fight, entry, word):
    fight.game.store = Homebrew("Oops", **entry)
    message = fight.refusal("cast oops Ogre", NotUnderstood)
    assert message.startswith("Your spell Oops") and word in message


def test_a_broken_homebrew_file_does_not_stop_the_srds_spells(fight):
    class Broken(CreatureStore):
        def homebrew(self, kind):
            raise NotUnderstood("mine.toml, line 3")

    fight.game.store = Broken()
    fight.run("next\ncast fire bolt Ogre @ 15 2 2")
    assert (fight["Ogre"]["hp"], any("mine.toml" in line for line in fight.log)) == (55, True)
    assert "mine.toml" in fight.refusal("cast oops Ogre free", NotUnderstood)


def test_an_offer_left_from_the_last_turn_waits_behind_this_turns(table):
    t = table("add mage init=10\nstart\nnext\ncast spirit guardians\nnext")
    assert [each.label for each in t.game.system.offers(t.game.state)] == ["Ione: Spirit Guardians, if in it"]


def test_a_spell_that_needs_its_dc_only_later_is_cast_without_one(table):
    t = table("add ogre\nAria: cast sanctuary Aria\nset Aria spell-dc=9\nOgre: attack Aria @ 11 15 1 1")
    assert t["Aria"]["hp"] == 34
