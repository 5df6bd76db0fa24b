import pytest

from rules.core.errors import AgainstRules, NotUnderstood

TREMOR = "Tremor. Each creature must succeed on a DC 15 Dexterity saving throw or be knocked prone."


@pytest.mark.parametrize(
    ("words", "outcome", "hp"),
    [("@ 9 1 2", "hit", 33), ("@ 8", "miss", 40), ("@ 20 1 1 1 1", "critical", 32), ("average @ 9", "hit", 27)],
)
def test_an_attack_meets_the_ac(table, words, outcome, hp):
    t = table("add ogre")
    assert (t.run(f"Ogre: attack Aria {words}")["outcome"], t["Aria"]["hp"]) == (outcome, hp)


def test_an_unknown_ac_is_named(table):
    assert "Bob's AC is not known" in table("pc Bob\nadd ogre").refusal("Ogre: attack Bob", NotUnderstood)


def test_one_action_buys_the_routine_in_any_order_and_no_more(table):
    t = table("add brown bear init=30\nstart\nattack Aria with=claws @ 2")
    assert "only Bite left" in t.refusal("attack Aria with=claws", AgainstRules)
    t.run("attack Ione @ 2")
    assert "Bite" in t.log[0]
    t.refusal("attack Aria", AgainstRules)


def test_multiattack_is_spread_over_the_targets_named(table):
    t = table("add brown bear init=30\nstart\nmultiattack Aria,Ione @ 15 1 15 1 1")
    assert (t["Aria"]["hp"], t["Ione"]["hp"]) == (35, 24)


def test_an_opportunity_attack_is_one_melee_attack(table):
    t = table("add scout init=1\nstart")
    t.refusal("Scout: multiattack Aria opportunity", AgainstRules)
    t.refusal("Scout: attack Aria with=longbow opportunity", AgainstRules)


def test_ammunition_is_rolled_and_runs_out(table):
    t = table("add goblin @ 1 1" + "\nGoblin: attack Aria with=shortbow @ 2" * 2)
    assert "no ammunition" in t.refusal("Goblin: attack Aria with=shortbow", AgainstRules)
    assert t.run("option ammo=off\nGoblin: attack Aria with=shortbow @ 2")["outcome"] == "miss"


def test_an_added_ability_has_its_miss_effect_limit_and_target(table):
    t = table("add Door hp=9 ac=9 side=object\nadd Lurker hp=9")
    t.run(
        'ability Lurker "Spit (1/Day). Ranged Spell Attack: +3 to hit, range 30 ft., one creature. '
        'Hit: 7 (2d6) acid damage. Miss: 2 (1d4) acid damage."'
    )
    assert "is an object" in t.refusal("Lurker: attack Door", AgainstRules)
    t.run("Lurker: attack Aria @ 2 3")
    assert (t["Aria"]["hp"], t["Lurker"]["uses"]) == (37, {"Spit": 0})


def test_a_multiattack_may_be_added_before_its_attacks(table):
    t = table('add Lurker hp=9\nability Lurker "Multiattack. It makes two claw attacks."')
    t.run('ability Lurker "Claw. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 1 slashing damage."')
    t.run("Lurker: multiattack Aria @ 19 19")
    assert t["Aria"]["hp"] == 38


def test_a_recharge_is_rolled_only_while_spent_and_on_its_own_turn(table):
    t = table("add hell hound init=30\nstart\nuse fire Aria\nnext @ 6\nnext @ 6\nnext @ 4")
    assert "on a d6 of 5–6" in t.refusal("use fire Aria", AgainstRules)
    t.run("next\nnext\nnext @ 5")
    assert t["Hell Hound"]["uses"] == {"Fire Breath": 1}
    t.run("next\nnext\nnext")
    assert not t.last.record.dice


def test_a_metallic_dragons_breaths_share_one_recharge(table):
    t = table("add brass dragon wyrmling\ndragon: use sleep Aria @ 2")
    assert "unconscious" in t["Aria"]["conditions"]
    t.refusal("dragon: use fire Ione", AgainstRules)


def test_legendary_actions_are_for_others_turns(table):
    t = table("add adult red dragon init=5\nstart\nlegendary tail Aria @ 2\nnext\nlegendary detect")
    assert "that costs 2" in t.refusal("legendary wing Aria", AgainstRules)
    t.run("next")
    assert t["Adult Red Dragon"]["budget"]["legendary"] == 3
    t.refusal("use detect", AgainstRules)


def test_a_legendary_action_with_an_actions_name_is_found_off_turn(table):
    t = table('add vampire init=5\nstart\nVampire: use "Unarmed Strike" Aria @ 2')
    assert t["Vampire"]["budget"]["legendary"] == 2


def test_one_lair_action_a_round(table):
    t = table(f'add ogre init=5\nability Ogre "{TREMOR}" section=lair\nstart\nlair tremor party @ 1 20')
    assert (t["Aria"]["conditions"], t["Ione"]["conditions"]) == (["prone"], [])
    t.refusal("lair tremor party", AgainstRules)
    t.run("next\nnext\nnext\nlair tremor party")


def test_frightful_presence_opens_a_multiattack_and_works_once_a_day(table):
    t = table("add adult red dragon init=30\nstart\nuse frightful party @ 1 20\nmultiattack Aria @ 1 1 1")
    assert (t["Aria"]["conditions"], t["Ione"]["conditions"]) == (["frightened"], [])
    t.run("next\nnext @ 20\nnext\nuse frightful party @ 1 1")
    assert t["Aria"]["conditions"] == t["Ione"]["conditions"] == []


def test_undead_fortitude_saves_a_zombie_except_from_radiance(table):
    t = table("add zombie hp=3\ndamage Zombie 8\nZombie: use undead @ 10")
    assert (t["Zombie"]["status"], t["Zombie"]["hp"]) == ("up", 1)
    t.run("damage Zombie 1 radiant\nZombie: use undead @ 20")
    assert t["Zombie"]["status"] == "dead"


def test_added_damage_is_doubled_by_a_critical_and_meets_defences(table):
    t = table('add Odd hp=50 ac=10 resist=slashing\nAria: attack Odd plus="1d6 plus 1d8 radiant" @ 20 1 1 1 2 3 3')
    assert t["Odd"]["hp"] == 50 - (2 + 3 + 3) // 2 - 6
