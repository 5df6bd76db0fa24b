import pytest

from rules.core.errors import AgainstRules
from rules.orlandia.state import parse_damage
from rules.registry import load_system
from tests.rules.orlandia.tables import NEXT_ROUND, duel, table

SYSTEM = load_system("orlandia")

BTH_AT_LEVELS_1_2_5_AND_12 = {
    "fighter": [1, 2, 5, 12],
    **{name: [0, 1, 4, 11] for name in ("ranger", "barbarian", "monk", "knight", "paladin", "bard")},
    **{name: [0, 1, 2, 6] for name in ("cleric", "druid")},
    **{name: [0, 1, 2, 4] for name in ("rogue", "assassin")},
    **{name: [0, 1, 1, 3] for name in ("wizard", "illusionist")},
}


@pytest.mark.parametrize(("name", "bths"), BTH_AT_LEVELS_1_2_5_AND_12.items())
def test_bth_by_class_and_level(name, bths):
    assert [table(f"pc Osk class={name} level={level}")["Osk"]["bth"] for level in (1, 2, 5, 12)] == bths


def test_modifiers_by_score():
    fight = table("pc Osk level=0")
    modifiers = [fight.run(f"set Osk int={score}\nOsk: check int @ 10")["total"] - 10 for score in range(1, 20)]
    assert modifiers == [-4, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(("primes", "against"), [("dex", 15), ("physical", 15), ("mental", 21), ("none", 21)])
@pytest.mark.parametrize("verb", ["check", "save"])
def test_a_siege_check_adds_level_and_is_easier_with_a_prime(verb, primes, against):
    result = duel(f"set Hild primes={primes}").run(f"{verb} dex cl=3 @ 10")
    assert (result["total"], result["against"]) == (15, against)


def test_a_save_can_halve_damage_that_is_rolled_once_for_all():
    fight = duel("save Hild,Raider dex 0 2d6 fire half @ 13 15 6 5")
    assert (fight["Hild"]["hp"], fight["Raider"]["hp"]) == (25, 29)


def test_an_assumed_number_of_a_heros_is_said_aloud():
    assert "BtH is taken as +0" in " ".join(table('pc Osk attack="Axe 1d6"\nadd orc\nOsk: attack orc').log)
    assert "level is taken as 1" in " ".join(table("pc Osk\nOsk: check str").log)


@pytest.mark.parametrize(
    ("hp", "status"), [(1, "up"), (0, "unconscious"), (-6, "unconscious"), (-7, "dying"), (-9, "dying"), (-10, "dead")]
)
def test_a_heros_status_by_hit_points(hp, status):
    assert duel(f"damage Hild {30 - hp}")["Hild"]["status"] == status


def test_the_table_may_move_the_thresholds():
    fight = duel("option dying-at=-1 dead-at=-5 bleed=2\ndamage Hild 31\nnext\nnext")
    assert (fight["Hild"]["hp"], fight["Hild"]["status"]) == (-3, "dying")
    fight.run("next")
    assert fight["Hild"]["status"] == "dead"


@pytest.mark.parametrize(
    ("care", "hp", "status"),
    [("", -9, "dying"), ("stabilize Hild", -8, "unconscious"), ("heal Hild 1", -7, "unconscious")],
)
def test_the_dying_bleed_as_each_round_ends_until_they_are_tended(care, hp, status):
    hild = duel(f"damage Hild 38\n{care}\n{NEXT_ROUND}")["Hild"]
    assert (hild["hp"], hild["status"]) == (hp, status)


def test_a_monster_dies_at_nothing_and_healing_does_not_raise_it():
    fight = duel("damage Raider 40")
    assert fight["Raider"]["status"] == "dead"
    assert "does not raise" in fight.refusal("heal Raider 5", AgainstRules)


def test_subdual_damage_knocks_out_on_reaching_current_hit_points():
    fight = duel()
    script = ("damage B 30 subdual", "damage B 9", "damage B 1", "heal B 1", "damage B 1 subdual", "heal B 1 subdual")
    statuses = [fight.run(command) or fight["Raider"]["status"] for command in script]
    assert statuses == ["up", "up", "unconscious", "up", "unconscious", "up"]


def test_the_table_may_measure_subdual_damage_against_maximum_hit_points():
    fight = duel("option knock-out=maximum\ndamage B 30\ndamage B 39 subdual")
    assert fight["Raider"]["status"] == "up"
    fight.run("damage B 1 subdual")
    assert fight["Raider"]["status"] == "unconscious"


def test_damage_is_counted_up_when_hit_points_are_unknown():
    osk = table("pc Osk\ndamage Osk 50\nheal Osk 8")["Osk"]
    assert (osk["damage_taken"], osk["status"]) == (42, "up")


@pytest.mark.parametrize(("text", "dice"), [("1-4", "1d4"), ("2-8", "2d4"), ("2-7", "1d6+1"), ("1d8-1", "1d8-1")])
def test_damage_may_be_a_range(text, dice):
    assert str(parse_damage(text)) == dice


def test_hit_points_can_be_rolled():
    fight = table("add 2 Thug hd=2+1 hp=roll @ 1 2 8 8")
    assert [one["hp"] for one in fight.state["combatants"]] == [4, 17]


def test_keys_override_a_bestiary_monster_unless_they_are_a_whole_stat_line():
    chief = table("add orc hd=4")["Orc"]
    assert (chief["hp"], chief["ac"], chief["bth"]) == (18, 13, 4)
    assert table("add orc hd=4 hp=30")["Orc"]["ac"] == 13
    assert table("add ogre hd=4 hp=20 ac=16\npc Osk").run("Osk: grapple ogre")["against"] == 15


def test_the_bestiary_has_about_twenty_monsters_ready_to_fight():
    bestiary = SYSTEM.bestiary()
    sheets = [bestiary.creature(name).sheet for name in bestiary.names()]
    assert len(sheets) >= 20
    assert all(sheet.hp and sheet.ac and sheet.attacks and sheet.hit_dice and sheet.type for sheet in sheets)
