import pytest

from rules.core.errors import AgainstRules, NotUnderstood
from tests.rules.orlandia.tables import HILD, NEXT_ROUND, RAIDER, armour, duel, table

PIKE = 'set Raider attack="Pike 1d8 reach"'


@pytest.mark.parametrize(("face", "outcome", "hp"), [(8, "miss", 40), (9, "hit", 33)])
def test_an_attack_hits_on_meeting_ac(face, outcome, hp):
    fight = duel()
    assert fight.run(f"attack Raider @ {face} 5") == {"outcome": outcome, "total": face + 6, "against": 15}
    assert fight["Raider"]["hp"] == hp


def test_a_20_always_hits_for_no_more_and_a_1_always_misses():
    assert duel("set Raider ac=40\nattack Raider @ 20 5")["Raider"]["hp"] == 33
    assert duel("set Raider ac=2").run("attack Raider @ 1")["outcome"] == "miss"


def test_a_missile_adds_dex_and_magic_but_not_str_and_engages_nobody():
    fight = duel('set Hild magic=2 attack="Bow 1d6 ranged"')
    assert fight.run("attack Raider with=bow @ 10 3")["total"] == 10 + 4 + 1 + 2
    assert (fight["Raider"]["hp"], fight["Raider"]["engaged"]) == (35, [])


def test_a_hit_does_at_least_one():
    assert duel("set Hild str=3\nattack Raider @ 19 1")["Raider"]["hp"] == 39


@pytest.mark.parametrize(
    ("before", "words", "bonus"),
    [
        ("", "flank", 1),
        ("", "rear", 2),
        ("", "flank rear", 2),
        ("option flank-rear=stack", "flank rear", 3),
        ("", "mod=-3", -3),
        ("condition Raider prone", "", 5),
        ("condition Raider blind", "flank", 6),
        ("condition Raider stunned", "", 2),
        ("condition Raider stunned\ncondition Raider prone", "", 5),
        ("condition Raider helpless\ncondition Raider prone", "", 10),
        ("option prone-bonus=4\ncondition Raider prone", "", 4),
        ("option stunned-bonus=3\ncondition Raider stunned", "", 3),
        ("option helpless-bonus=8\ncondition Raider sleeping", "", 8),
    ],
)
def test_what_adds_to_the_roll(before, words, bonus):
    assert duel(before).run(f"attack Raider {words} @ 2")["total"] == 8 + bonus


def test_called_totals_need_no_listed_attack():
    fight = table(f"pc Osk\n{RAIDER}\nOsk: attack Raider 15 9")
    assert fight["Raider"]["hp"] == 31
    assert "no such attack listed" in fight.refusal("Osk: attack Raider")
    assert "Osk's AC is not known" in fight.refusal("Raider: attack Osk")


def test_an_attack_that_names_nobody_is_for_the_one_foe_in_melee():
    fight = duel("add orc")
    assert "not in melee" in fight.refusal("attack", NotUnderstood)
    assert fight.run("engage Raider\nattack @ 2")["against"] == 15
    fight.run("undo")
    assert "WHO is missing" in fight.refusal("attack 17 5")
    fight.run("engage orc")
    assert "Raider (B) or Orc (C)" in fight.refusal("attack")


def test_a_monsters_routine_is_one_action_and_can_be_split():
    fight = table(f"{HILD}\nadd troll init=10\nstart\nattack Hild @ 20 1 20 1 20 1")
    assert fight["Hild"]["hp"] == 30 - 3 - 3 - 1
    assert "used the Normal action" in fight.refusal("attack Hild")
    fight.run("undo\nattack Hild with=bite @ 1")
    assert "used the Normal action" in fight.refusal("attack Hild with=bite")
    fight.run("attack Hild @ 20 1 20 1")
    assert fight["Hild"]["hp"] == 24
    assert "used the Normal action" in fight.refusal("attack Hild")


def test_a_called_shot_trades_one_to_hit_for_two_damage_up_to_bth():
    fight = duel()
    assert "no more than BtH" in fight.refusal("called-shot Raider 5", AgainstRules)
    assert "at least 1" in fight.refusal("called-shot Raider 0")
    assert fight.run("called-shot Raider 4 @ 13 1")["total"] == 15
    assert fight["Raider"]["hp"] == 40 - 1 - 2 - 8


@pytest.mark.parametrize(("faces", "hp"), [("13 8 16 4", 24), ("12 16 4", 34), ("13 8 15", 30), ("12 15", 40)])
def test_two_weapons_hit_by_dex_at_minus_3_and_minus_6_and_hurt_by_str(faces, hp):
    assert duel(f"two-weapon Raider @ {faces}")["Raider"]["hp"] == hp


def test_two_weapons_may_strike_two_foes_or_take_called_totals():
    fight = duel("add orc\ntwo-weapon Raider orc total=14,13 damage=5")
    assert (fight["Raider"]["hp"], fight["Orc"]["hp"]) == (40, 1)
    assert "only one" in duel('set Hild attack=none attack="Axe 1d6"').refusal("two-weapon Raider")


@pytest.mark.parametrize("state", ["helpless", "sleeping", "bound", "unconscious", "pinned"])
def test_a_coup_de_grace_doubles_the_most_that_a_blow_can_do(state):
    fight = duel("set Hild magic=1\ncondition Raider prone")
    assert "needs a helpless" in fight.refusal("coup-de-grace Raider", AgainstRules)
    fight.run(f"condition Raider {state}\ncoup-de-grace Raider")
    assert fight["Raider"]["hp"] == 40 - 2 * (8 + 2 + 1)


@pytest.mark.parametrize(
    ("keys", "base"),
    [("class=ranger", 18), ("class=cleric", 20), ("class=wizard level=1", 18), ("class=wizard bth=3", 18)],
)
def test_a_disarm_is_easier_when_bth_is_within_one_of_level(keys, base):
    assert duel(f"set Hild {keys}\nset Raider dex=16").run("disarm Raider")["against"] == base + 2 + 2


def test_the_disarmed_lose_their_first_weapon_until_they_pick_it_up():
    fight = duel("disarm Raider @ 14\nnext")
    assert "disarmed" in fight.refusal("attack Hild", AgainstRules)
    fight.run("attack Hild with=sling\nundo\npick-up\nattack Hild")
    assert fight["Raider"]["conditions"] == []


@pytest.mark.parametrize(("face", "hp"), [(9, 35), (8, 40)])
def test_a_charge_adds_two_damage_and_costs_four_ac_until_the_next_turn(face, hp):
    fight = duel(f"charge Raider 60 @ {face} 1\nnext\nnext @ 1 9")
    assert (fight["Raider"]["hp"], armour(fight)) == (hp, (12, 12))
    assert fight.run("attack Hild @ 2")["against"] == 12
    fight.run("next")
    assert armour(fight) == (16, 16)


@pytest.mark.parametrize(
    ("before", "feet", "rule"),
    [
        ("", 29, "30 to 60 ft"),
        ("", 61, "30 to 60 ft"),
        ("option terrain=difficult terrain-limit=2", 30, "difficult terrain"),
        ("option visibility=limited", 30, "limited visibility"),
        ("condition Hild blind", 30, "blind"),
    ],
)
def test_what_forbids_a_charge(before, feet, rule):
    assert rule in duel(before).refusal(f"charge Raider {feet}", AgainstRules)


def test_a_charge_with_no_distance_covers_normal_movement():
    assert "30 ft" in duel("charge Raider").log[0]


@pytest.mark.parametrize(("faces", "outcome", "hps"), [("10 5", "stopped", (25, 40)), ("9 9 1", "hit", (30, 35))])
def test_a_reach_weapon_spends_its_normal_action_to_meet_a_charge(faces, outcome, hps):
    fight = duel(PIKE)
    assert fight.run(f"charge Raider 30 @ {faces}")["outcome"] == outcome
    assert (fight["Hild"]["hp"], fight["Raider"]["hp"]) == hps
    assert fight["Raider"]["budget"]["normal"] == 0


def test_a_reach_weapon_that_has_been_used_lets_a_charge_through():
    fight = duel(f"{PIKE}\nnext\nnext @ 1 9\nfetch\nnext")
    assert fight.run("charge Raider 30 @ 20 1")["outcome"] == "hit"


def test_a_delayer_who_wins_the_roll_off_may_stop_a_charge():
    fight = duel("pc Osk ac=10 hp=9 init=1")
    assert "not delaying" in fight.refusal("charge Raider 30 by=Osk", AgainstRules)
    assert fight.run("delay\ncharge Osk 30 by=Hild @ 8 2 5 1")["outcome"] == "stopped"
    assert (fight["Raider"]["hp"], fight["Osk"]["hp"], fight["Hild"]["budget"]["normal"]) == (37, 9, 0)
    assert fight.run("undo\ncharge Osk 30 by=Hild @ 2 8 15 1")["outcome"] == "hit"
    fight.run("next")
    assert fight.state["active"] == "Hild"


@pytest.mark.parametrize(("option", "against"), [("fixed", 12), ("adjusted", 16)])
def test_a_touch_ignores_armour_and_by_default_evasion(option, against):
    fight = duel(f"option maneuver-ac={option}\nset Hild ward=1\nevade Raider\nnext")
    assert fight.run("touch Hild")["against"] == against


def test_a_spell_may_carry_a_touch_and_its_damage():
    fight = duel("set Hild spell-level=1")
    assert "level 1 at most" in fight.refusal("cast 2", AgainstRules)
    assert fight.run("cast 1 Shock touch=Raider damage=1d8 @ 4 7") == {"outcome": "hit", "total": 10, "against": 10}
    assert fight["Raider"]["hp"] == 33


def test_one_check_turns_the_undead_whose_hit_dice_it_beats_for_some_rounds():
    fight = duel("set Hild primes=wis\noption turn-rounds=1\nadd skeleton init=2\nadd wight init=1")
    fight.run("turn-undead skeleton,wight @ 9\nnext\nnext")
    assert (fight["Skeleton"]["conditions"], fight["Wight"]["conditions"]) == (["turned"], [])
    assert "flees" in fight.refusal("attack Hild", AgainstRules)
    fight.run(f"{NEXT_ROUND} 2 1")
    assert fight["Skeleton"]["conditions"] == []


def test_turning_and_riding_use_the_ability_that_the_table_chose():
    assert duel().run("mounted leap cl=2 @ 15") == {"outcome": "success", "total": 20, "against": 20}
    assert duel("option mounted-ability=str").run("mounted @ 10")["total"] == 16
    assert duel("option turn-ability=dex").run("turn-undead Raider @ 10")["total"] == 15


@pytest.mark.parametrize(
    "verb", ["charge Raider 40", "called-shot Raider 2", "pummel Raider", "overbear Raider", "touch Raider"]
)
def test_a_called_total_and_damage_need_no_keys(verb):
    fight = duel()
    assert fight.run(f"{verb} 17 9")["total"] == 17
    assert 40 - fight["Raider"]["hp"] + fight["Raider"]["subdual"] == 9


@pytest.mark.parametrize("command", ["disarm Raider 21", "grapple Raider 21", "two-weapon Raider 3,21 4"])
def test_a_maneuver_takes_a_called_total_with_no_key(command):
    assert duel().run(command).items() >= {"total": 21, "outcome": "hit"}.items()


def test_a_spell_named_without_its_level_is_told_what_to_give():
    assert "level comes first" in duel().refusal("cast Clairvoyance")
