import pytest

from rules.core.errors import AgainstRules


@pytest.mark.parametrize(
    ("keys", "damage", "hp"),
    [
        ("resist=fire", "7 fire", 47),
        ("resist=fire vulnerable=fire", "7 fire", 44),
        ("immune=fire vulnerable=fire", "7 fire", 50),
        ("resist=nonmagical", "8 slashing", 46),
        ("resist=nonmagical", "8 slashing magical", 42),
        ("resist=nonmagical", "8 slashing silvered", 46),
        ('immune="nonmagical not silvered"', "8 slashing silvered", 42),
        ("temp-hp=5", "7", 48),
    ],
)
def test_defences(table, keys, damage, hp):
    assert table(f"add Odd hp=50 {keys}\ndamage Odd {damage}")["Odd"]["hp"] == hp


def test_an_area_is_rolled_once_and_saved_against_by_each(table):
    t = table("add 2 ogre\nadd hell hound\nsave foes dex 15 2d6 fire half @ 5 6 16 15 1")
    assert [t[name]["hp"] for name in ("Ogre 1", "Ogre 2", "Hell Hound")] == [54, 48, 45]


def test_temporary_hit_points_do_not_stack(table):
    assert table("temp Aria 7\ntemp Aria 5")["Aria"]["temp_hp"] == 7


def test_concentration_is_tested_by_the_whole_damage_and_takes_its_effects_along(table):
    t = table("Ione: cast hex concentration\ncondition Aria cursed conc=Ione\ntemp Ione 30")
    assert t.run("damage Ione 4 @ 10")["against"] == 10
    assert t.run("damage Ione 25 @ 11") == {"outcome": "failure", "total": 11, "against": 12}
    assert (t["Ione"]["concentration"], t["Aria"]["conditions"]) == (None, [])


@pytest.mark.parametrize(
    ("faces", "status"), [((10, 9, 10, 10), "stable"), ((9, 1), "dead"), ((9, 9, 20), "up"), ((9, 9, 10), "dying")]
)
def test_death_saves(table, faces, status):
    t = table("damage Aria 40" + "".join(f"\nAria: deathsave @ {face}" for face in faces))
    assert t["Aria"]["status"] == status


def test_damage_at_nothing_is_a_failure_and_a_melee_hit_is_two(table):
    t = table("add goblin\ndamage Aria 40\ndamage Aria 1")
    assert t["Aria"]["death_saves"]["failures"] == 1
    t.run("Goblin: attack Aria @ 15 15")
    assert t["Aria"]["status"] == "dead"


def test_massive_damage_kills_and_healing_wakes(table):
    t = table("damage Aria 79\ndamage Ione 60\nheal Aria 1")
    assert (t["Aria"]["status"], t["Aria"]["conditions"], t["Ione"]["status"]) == ("up", ["prone"], "dead")


def _lean(t, command):
    """How a roll leans: its faces, 8 then 12, show whether there were two dice and which was kept."""
    t.run(f"{command} @ 8 12")
    line = next(line for line in t.log if "d20" in line)
    return "adv" if "2d20kh1 (8 12)" in line else "dis" if "2d20kl1 (8 12)" in line else "plain"


@pytest.mark.parametrize(
    ("condition", "attacks", "melee", "ranged", "checks", "speed"),
    [
        ("blinded", "dis", "adv", "adv", "plain", 30),
        ("charmed", "plain", "plain", "plain", "plain", 30),
        ("deafened", "plain", "plain", "plain", "plain", 30),
        ("frightened", "dis", "plain", "plain", "dis", 30),
        ("grappled", "plain", "plain", "plain", "plain", 0),
        ("incapacitated", None, "plain", "plain", "plain", 30),
        ("invisible", "adv", "dis", "dis", "plain", 30),
        ("paralyzed", None, "adv", "adv", "plain", 0),
        ("petrified", None, "adv", "adv", "plain", 0),
        ("poisoned", "dis", "plain", "plain", "dis", 30),
        ("prone", "dis", "adv", "dis", "plain", 30),
        ("restrained", "dis", "adv", "adv", "plain", 0),
        ("stunned", None, "adv", "adv", "plain", 0),
        ("unconscious", None, "adv", "plain", "plain", 0),
        ("exhaustion", "plain", "plain", "plain", "dis", 30),
        ("exhaustion level=2", "plain", "plain", "plain", "dis", 15),
        ("exhaustion level=3", "dis", "plain", "plain", "dis", 15),
        ("exhaustion level=5", "dis", "plain", "plain", "dis", 0),
    ],
)
def test_the_srd_conditions(table, condition, attacks, melee, ranged, checks, speed):
    t = table(f'add Foe hp=9 ac=40 attack="Spear +0 1 piercing"\nset Aria ac=40\ncondition Aria {condition}')
    if attacks is None:
        assert "cannot act" in t.refusal("Aria: attack Foe", AgainstRules)
    else:
        assert _lean(t, "Aria: attack Foe") == attacks
    assert (_lean(t, "Foe: attack Aria"), _lean(t, "Foe: attack Aria ranged")) == (melee, ranged)
    assert (_lean(t, "Aria: check wis 10"), t["Aria"]["budget"]["movement"]) == (checks, speed)


def test_the_helpless_fail_body_saves_and_take_criticals(table):
    t = table("add ogre\ncondition Ogre paralyzed")
    assert t.run("save Ogre dex 1 @ 20")["outcome"] == "failure"
    assert t.run("Aria: attack Ogre @ 10 10")["outcome"] == "critical"


def test_the_charmed_cannot_attack_the_charmer(table):
    t = table("add ogre\ncondition Ogre charmed by=Ione")
    t.refusal("Ogre: attack Ione", AgainstRules)
    t.run("Ogre: attack Aria")


def test_exhaustion_halves_the_maximum_and_then_kills(table):
    t = table("condition Aria exhaustion level=4")
    assert (t["Aria"]["hp"], t["Aria"]["max_hp"]) == (20, 20)
    t.run("condition Aria exhaustion\ncondition Aria exhaustion")
    assert t["Aria"]["status"] == "dead"


def test_a_condition_immunity_holds(table):
    assert "immune" in table("add skeleton").refusal("condition Skeleton poisoned", AgainstRules)


def test_a_save_is_repeated_as_the_sufferers_turn_ends(fight):
    fight.run("condition Aria stunned save=wis:14\nnext @ 13\nnext\nnext")
    assert fight["Aria"]["conditions"] == ["stunned"]
    fight.run("next @ 14")
    assert fight["Aria"]["conditions"] == []
