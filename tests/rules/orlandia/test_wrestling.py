import pytest

from rules.core.errors import AgainstRules
from tests.rules.orlandia.tables import HOLDING, NEXT_ROUND, PINNING, armour, duel


@pytest.mark.parametrize(
    ("keys", "grapple", "overbear"),
    [("size=medium", 15, 15), ("str=18 dex=6", 17, 15), ("size=large", 17, 17), ("size=tiny", 11, 11)],
)
def test_the_ac_for_wrestling(keys, grapple, overbear):
    assert duel(f"set Raider {keys}").run("grapple Raider")["against"] == grapple
    assert duel(f"set Raider {keys}").run("overbear Raider")["against"] == overbear


@pytest.mark.parametrize("verb", ["grapple", "overbear", "pummel"])
def test_bth_may_be_left_out_and_weapon_magic_always_is(verb):
    assert duel("set Hild magic=3").run(f"{verb} Raider @ 2")["total"] == 8
    assert duel().run(f"{verb} Raider no-bth @ 2")["total"] == 4


def test_the_grappled_stay_put_until_their_own_grapple_frees_them():
    fight = duel("grapple Raider @ 9\nnext")
    assert "is grappled" in fight.refusal("move 5", AgainstRules)
    fight.run("grapple Hild @ 15")
    assert fight["Raider"]["conditions"] == ["grappled"]
    fight.run("undo\ngrapple Hild @ 16")
    assert fight["Raider"]["conditions"] == fight["Hild"]["conditions"] == []


@pytest.mark.parametrize("verb", ["pin", "throw", "injure", "maintain-pin"])
def test_only_the_one_who_holds_may_follow_up(verb):
    assert "needs a foe" in duel("grapple Raider @ 9\nnext").refusal(f"{verb} Hild", AgainstRules)


@pytest.mark.parametrize(("face", "conditions"), [(14, ["grappled"]), (15, ["grappled", "pinned"])])
def test_a_pin_is_won_by_ten(face, conditions):
    assert duel(f"{HOLDING}\npin Raider @ {face} 7")["Raider"]["conditions"] == conditions


def test_the_pinned_can_only_speak_or_break_free():
    fight = duel(f"{PINNING}\nnext\nfree curse")
    assert "only speak or break-pin" in fight.refusal("attack Hild", AgainstRules)
    assert fight.run("break-pin @ 12 1")["outcome"] == "failure"
    assert fight.run("undo\nbreak-pin @ 13 1")["outcome"] == "success"
    assert fight["Raider"]["conditions"] == []
    assert fight.run("undo\noption break-margin=1\nbreak-pin @ 4 1")["outcome"] == "success"


def test_a_pin_takes_the_normal_action_unasked():
    fight = duel(f"{PINNING}\nnext")
    assert "pinned" in fight["Raider"]["conditions"]
    assert fight["Hild"]["budget"]["normal"] == 0


@pytest.mark.parametrize(
    ("command", "conditions"),
    [
        ("maintain-pin", ["grappled", "pinned"]),
        ("item", ["grappled", "pinned"]),
        ("fetch", ["grappled"]),
        ("search", ["grappled"]),
        ("move 5", []),
        ("release", []),
        ("damage Hild 30", []),
        ("condition Hild sleeping", []),
        ("remove Hild", []),
        ("clear Raider grappled", []),
        ("end", []),
    ],
)
def test_what_loosens_a_pin(command, conditions):
    assert duel(f"{PINNING}\n{command}")["Raider"]["conditions"] == conditions


def test_injure_deals_natural_damage_or_else_a_pummels_with_no_roll_to_hit():
    assert duel(f"{PINNING}\ninjure @ 2")["Raider"]["subdual"] == 4
    assert duel(f'{PINNING}\nset Hild attack="Bite 1d6 natural"\ninjure @ 5')["Raider"]["hp"] == 33


@pytest.mark.parametrize(("face", "conditions"), [(8, ["grappled"]), (9, ["prone"])])
def test_a_throw_must_beat_the_other_roll(face, conditions):
    assert duel(f"{HOLDING}\nthrow @ {face} 10\n{NEXT_ROUND}")["Raider"]["conditions"] == conditions


def test_only_what_weighs_less_than_ten_times_str_can_be_thrown():
    assert "Str x 10" in duel(f"{HOLDING}\nset Raider weight=160").refusal("throw", AgainstRules)
    assert duel(f"{HOLDING}\nset Raider weight=159").run("throw @ 20 1")["outcome"] == "success"


def test_the_overborne_stay_down_for_the_round():
    fight = duel("overbear Raider @ 9 2\nnext")
    assert (fight["Raider"]["subdual"], fight["Raider"]["conditions"], armour(fight)) == (2, ["prone"], (14, 14))
    assert "until the round ends" in fight.refusal("stand", AgainstRules)
    fight.run("next @ 1 9")
    assert (fight["Raider"]["conditions"], armour(fight)) == ([], (14, 14))
    fight.run("next")
    assert armour(fight) == (16, 16)


def test_nobody_overbears_a_foe_two_sizes_larger():
    assert "two sizes larger" in duel("set Raider size=huge").refusal("overbear Raider", AgainstRules)


@pytest.mark.parametrize(
    ("size", "most"),
    [("tiny", 1), ("small", 1), ("medium", 2), ("large", 4), ("huge", 8), ("gargantuan", 10), ("colossal", 12)],
)
def test_a_pummel_subdues_by_size(size, most):
    fight = duel(f"set Hild size={size}")
    if most > 1:
        assert f"d{most} has no face" in fight.refusal(f"pummel Raider @ 9 {most + 1}")
    assert fight.run(f"pummel Raider @ 9 {most}")["against"] == 15
    assert (fight["Raider"]["subdual"], fight["Raider"]["hp"]) == (most + 2, 40)
