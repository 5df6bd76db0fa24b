from collections import defaultdict

import pytest

from rules.core.errors import AgainstRules
from rules.londolon.views.difficulty import appraisal
from tracker.report.totals import Totals, add_up

LASH = "Lash. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 7 (2d6) acid damage. Miss:"


@pytest.mark.parametrize(
    ("attack", "target", "conditions"),
    [
        ("Ghoul: attack Zombie with=claws", "Zombie", []),
        ("Ghoul: attack Ogre with=claws", "Ogre", ["paralyzed"]),
        ("Glabrezu: attack Ogre", "Ogre", []),
        ("Glabrezu: attack Zombie", "Zombie", ["grappled"]),
        ("Glabrezu: attack Door", "Door", []),
    ],
)
def test_a_hit_spares_the_sizes_and_types_that_its_text_leaves_out(table, attack, target, conditions):
    t = table(f"add ghoul\nadd glabrezu\nadd zombie\nadd ogre\nadd Door hp=30 ac=5 side=object\n{attack} @ 15 1 1 1")
    assert t[target]["conditions"] == conditions


@pytest.mark.parametrize(
    ("miss", "hp", "conditions"),
    [("Half damage.", 37, []), ("The target is knocked prone.", 40, ["prone"]), ("The lash sticks in a wall.", 40, [])],
)
def test_a_miss_has_its_effect(table, miss, hp, conditions):
    t = table(f'add Lurker hp=9\nability Lurker "{LASH} {miss}"\nLurker: attack Aria @ 2 3 4')
    assert (t["Aria"]["hp"], t["Aria"]["conditions"]) == (hp, conditions)
    assert ("Lash, on a miss: The lash sticks in a wall." in t.log) == ("wall" in miss)


def test_a_failed_save_that_is_left_to_the_gm_is_quoted(table):
    lash = LASH.replace("Miss:", "The target must succeed on a DC 12 Wisdom saving throw or forget its name.")
    t = table(f'add Lurker hp=9\nability Lurker "{lash}"\nLurker: attack Aria @ 15 1 1 1')
    assert any("by hand" in line and "forget its name" in line for line in t.log)


def test_damage_wakes_one_whom_a_breath_put_to_sleep(table):
    t = table('add young brass dragon\ndragon: use "Sleep Breath" Aria @ 2')
    assert "Aria: unconscious for 5 minutes" in t.log
    t.run("damage Aria 1")
    assert t["Aria"]["conditions"] == ["prone"]


def test_a_long_effect_is_logged_by_the_clock(fight):
    fight.run("condition Ogre hexed 600")
    assert fight.log == ["Ogre: hexed for 1 hour"]


@pytest.mark.parametrize(("again", "left"), [("1", ["poisoned"]), ("1 force", [])])
def test_a_shorter_condition_does_not_end_a_longer(fight, again, left):
    fight.run(f"condition Ogre poisoned 3\ncondition Ogre poisoned {again}\nnext\nnext\nnext")
    assert fight["Ogre"]["conditions"] == left


@pytest.mark.parametrize(("called", "kind"), [("total=17 damage=5", "slashing"), ("17 5", "force")])
def test_force_overrules_an_attack_with_called_totals(fight, called, kind):
    fight.run(f"dodge\nattack Ogre {called} force")
    assert fight.log[-1] == f"Ogre takes 5 {kind}: 59 → 54"


def test_each_revised_hit_takes_a_reaction_and_is_reported_as_a_miss(table):
    t = table("add brown bear init=30\nstart\nmultiattack Aria @ 15 1 20 1 1 1 1")
    assert t.run("revise miss")["outcome"] == "miss"
    assert "reaction" in t.refusal("revise miss", AgainstRules)
    t.run("revise miss free")
    totals = defaultdict(lambda: Totals("", "", ""))
    add_up(totals, [event for step in t.game.timeline.records for event in step.events])
    bear = totals[t.game.state.active]
    assert (bear.attacks, bear.hits, bear.criticals, bear.dealt, bear.faces) == (2, 0, 0, 0, [15, 20])


def test_a_rating_gives_a_made_up_foe_its_xp_and_proficiency(table):
    t = table("add Warlord hp=90 cr=5 saves=con")
    assert "1,800 XP" in "".join(text for text, _ in appraisal(t.game.state)[0])
    assert t.run("save Warlord con 10 @ 5")["total"] == 8


def test_an_attack_given_with_a_library_creature_is_its_default(table):
    t = table('add goblin attack="Club +9 1d4 bludgeoning"')
    assert t.run("Goblin: attack Aria @ 2")["total"] == 11
    assert t.run("Goblin: attack Aria with=scimitar @ 2")["total"] == 6


def test_a_printed_skill_follows_a_changed_score(table):
    assert table("add goblin dex=18").run("Goblin: check stealth 10 @ 10")["total"] == 18


def test_a_creature_that_cannot_walk_still_moves(table):
    t = table("add ghost\nadd reef shark speed=0")
    assert (t["Ghost"]["budget"]["movement"], t["Reef Shark"]["budget"]["movement"]) == (40, 0)


def test_use_casts_an_innate_spell(table):
    t = table("add drow\nDrow: use darkness")
    assert (t["Drow"]["uses"]["Darkness"], t["Drow"]["concentration"]) == (0, "Darkness")


def test_a_dart_is_always_thrown(table):
    t = table('add Imp2 hp=3 attack="Dart +4 1d4" @ 1 1\nImp2: attack Aria @ 2')
    assert t["Imp2"]["ammo"] == {"Dart": 1}


def test_a_hero_who_is_added_again_keeps_the_name_and_not_the_tag(table):
    assert table("remove Aria\npc Aria")["Aria"]["tag"] == "C"
