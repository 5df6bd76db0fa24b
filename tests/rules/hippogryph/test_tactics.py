"""Hippogryph on autopilot."""

from itertools import product

import pytest

from rules.core.events import Overruled
from rules.registry import load_system
from tests.rules.hippogryph.mirror import BAND, DUELLIST, party_share, share_won
from tests.support import Table

SYSTEM = load_system("hippogryph")
HERO = 'pc Ysolde dex=2 skill="Fight +2" element=Proud'


def reasons(table):
    return [line.removeprefix("Auto: ") for line in table.log if line.startswith("Auto: ")]


@pytest.mark.parametrize("names", [BAND, DUELLIST])
def test_cunning_beats_random(names):
    assert share_won(names, "cunning", "random", 100) >= 0.65


def test_a_mirror_match_is_even():
    # Three standard errors.
    assert party_share(BAND[::2], 400) == pytest.approx(0.5, abs=0.075)


@pytest.mark.parametrize(
    ("name", "tactic"), list(product(SYSTEM.bestiary().names(), ("cunning", "brute", "cowardly", "random")))
)
def test_every_ready_made_opponent_finishes_a_fight(name, tactic):
    table = Table("hippogryph", f'{HERO} tactic={tactic}\nadd 2 "{name}" tactic={tactic}\nelement Fog\nstart')
    assert table.run("auto all")["winner"]
    assert not any(isinstance(event, Overruled) for event in table.last.record.events)


def test_the_weak_set_up_the_strong_and_hand_off_to_them():
    table = Table("hippogryph", f'{HERO}\nadd "Gutter Cutpurse"\nadd "Belfry Wyrm"\nstart Cutpurse\nauto @ 15')
    assert reasons(table) == ["Gutter Cutpurse sets up a stronger ally", "Gutter Cutpurse hands off to an ally"]
    assert {"name": "Out of sight", "on": "Gutter Cutpurse", "invokes": {"party": 0, "foes": 1}} in (
        table.state["elements"]
    )
    assert table.state["active"] == "Belfry Wyrm"


def test_it_attacks_the_weakest_on_their_weaker_track():
    cast = "pc Wren attack=dex attack=cha,mental\nadd Tough physical=9 mental=9\nadd Timid physical=9 mental=1"
    table = Table("hippogryph", f"{cast}\nstart\nauto @ 19 2")
    assert "Timid is taken out by 6 mental stress" in table.log


@pytest.mark.parametrize(
    ("faces", "reason"),
    [
        ("10 11", "invokes: +2 turns the roll"),
        ("1 4", "invokes: a new die should do better"),
        ("15 19", None),
        ("18 5", None),
        ("19 20", None),
    ],
)
def test_it_invokes_only_when_that_pays(faces, reason):
    table = Table(
        "hippogryph", f"pc Piet element=Proud\nadd Brute physical=30\nstart\nattack Brute @ {faces}\nauto @ 19"
    )
    assert reasons(table) == ([f"Piet {reason}"] if reason else [])
    assert table["Piet"]["hero_points"] == 3 - bool(reason)


def test_an_automatic_defender_invokes_and_leaves_the_roll_to_its_player():
    table = Table("hippogryph", "pc Piet\nadd Brute element=Wary auto=on\nstart\nattack Brute @ 11 10")
    assert reasons(table) == ["Brute invokes: +2 turns the roll"]
    assert (table.state["pending"], table.state["guide_points"]) == ("roll", 0)


def test_it_stops_for_a_player_who_could_invoke_and_then_to_absorb():
    table = Table("hippogryph", f"{HERO}\nadd Brute str=5 tactic=brute\nstart Brute\nauto @ 15 5")
    assert table.state["pending"] == "roll"
    assert "The choice is Ysolde's" in table.refusal(f"{table.state['active']}: auto")
    table.run("stand\nauto")
    assert (table.state["pending"], table["Ysolde"]["hero_points"]) == ("absorb", 3)


def test_it_does_not_stop_for_a_player_with_nothing_to_invoke():
    table = Table("hippogryph", "pc Piet\nadd Brute tactic=brute\nstart Brute\nauto @ 15 5")
    assert table.state["pending"] == "absorb"


def test_an_automatic_attacker_answers_a_players_invoke():
    table = Table("hippogryph", f"{HERO}\nadd Brute element=Huge auto=on\nstart Brute\nattack Ysolde @ 13 10")
    table.run("Ysolde: invoke Proud")
    assert reasons(table) == ["Brute invokes: +2 turns the roll"]


@pytest.mark.parametrize(("tactic", "bought"), [("brute", 1), ("cowardly", 0), ("cunning", 1)])
def test_who_buys_a_tie(tactic, bought):
    table = Table("hippogryph", f"pc Piet tactic={tactic}\nadd Brute\nstart\nattack Brute @ 9 9\nauto")
    assert table["Piet"]["stress"]["physical"] == table["Brute"]["stress"]["physical"] == bought


def test_a_coward_concedes_when_its_morale_breaks():
    table = Table("hippogryph", f"{HERO}\nadd Brute tactic=cowardly\nstress Brute 2\nstart Brute\nauto")
    assert "Brute concedes" in table.log
    assert table.state["active"] == "Ysolde"


@pytest.mark.parametrize(("keys", "concedes"), [("", True), ("morale=100", False), ("tactic=brute", False)])
def test_the_cunning_concede_a_lost_fight(keys, concedes):
    table = Table("hippogryph", f"{HERO} {keys}\nadd 3 Brute\nstress Ysolde 15\nabsorb\nstart\nauto @ 2 19")
    assert ("Ysolde concedes" in table.log) == concedes


@pytest.mark.parametrize(("edge", "capacity"), [(0, 3), (4, 9), (-6, 1)])
def test_odds_agree_with_a_count_of_the_faces(edge, capacity):
    table = Table("hippogryph", f"pc Piet str={edge}\nadd Brute physical={capacity}")
    pairs = product(range(1, 21), repeat=2)
    hits = [max(1, -((b - a - edge) // 3)) for a, b in pairs if b != 20 and (a == 20 or a + edge > b)]
    odds = table.run("odds Piet: attack Brute using=str")
    assert odds["chance"] == pytest.approx(len(hits) / 400)
    assert odds["harm"] == pytest.approx(sum(hits) / 400)
    assert odds["fells"] == pytest.approx(sum(hit > capacity for hit in hits) / 400)
