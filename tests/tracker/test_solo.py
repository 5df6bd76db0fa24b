import re

import pytest

from rules.core import events
from rules.registry import SYSTEMS
from saves.live_game import LiveGame
from tests.keyboard import Keyboard
from tracker.solo.screen import SoloScreen
from tracker.wiring import screen_for, start_screen

ARIA = 'pc Aria hp=400 ac=10 init=20 attack="Axe +30 5 slashing" attack="Dart +0 1d4 piercing"'
GOBLINS = "add 2 goblin init=1 auto=on\noption solo=fair\nstart"


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 1)


def at_fight(path, script, system="londolon"):
    save = LiveGame(path / "solo.json", system, seed=1)
    for line in script.splitlines():
        save.run(line)
    keys = Keyboard(lambda stack: screen_for(stack, save), size=(80, 24))
    settle(keys)
    return keys


def settle(keys):
    while keys.text and keys.stack.interval:
        keys.stack.tick()


def attackers(keys):
    tests = (event for step in keys.game.timeline.steps for event in step.events if isinstance(event, events.Tested))
    return [keys.game.state[test.who] for test in tests if test.attack]


@pytest.mark.parametrize(("place", "system"), list(enumerate(SYSTEMS)))
def test_a_first_attack_takes_at_most_ten_keys_from_launch(place, system):
    keys = Keyboard(start_screen, size=(80, 24))
    pressed = keys.press("s" + "↓" * place + "⏎⏎⏎")
    settle(keys)
    while "Target" not in keys.text and pressed < 10:
        # A foe struck first, and the hit is the player's to answer.
        pressed += keys.press("⏎")
    pressed += keys.press("a")
    assert pressed <= 10
    assert keys.game.system.name == system
    assert any(one.hero for one in attackers(keys))


def test_the_library_s_heroes_are_offered_and_one_who_lacks_numbers_is_named(tmp_path):
    with LiveGame(tmp_path / "mine.json") as save:
        for line in (ARIA, "pc Zed hp=9", "keep Aria", "keep Zed"):
            save.run(line)
    keys = Keyboard(start_screen)
    keys.press("s⏎")
    assert "has no ac and attack yet" in keys.text
    keys.press("zed⏎⏎")
    settle(keys)
    assert "Zed has no ac and attack" in keys.notice
    keys.press(':set Zed ac=12 attack="Club +4 1d6"⏎⏎')
    settle(keys)
    assert keys.state["round"]


def test_attacks_are_listed_with_their_odds_and_take_one_key(tmp_path):
    keys = at_fight(tmp_path, f"{ARIA}\n{GOBLINS}")
    assert "Target · Goblin 1 (B)" in keys.text
    assert "a 1 Axe 95% 4.8 damage" in " ".join(keys.text.split())
    keys.press("⇥2")
    assert keys.last_command == "A: attack with=Dart C"
    keys.press("a")
    assert "action" in keys.notice
    assert keys.stack.screens == [keys.first]


def test_a_capital_marks_a_target_and_digits_stay_the_hero_s(tmp_path):
    keys = at_fight(tmp_path, f"{ARIA}\n{GOBLINS}")
    keys.press("C1")
    assert keys.last_command == "A: attack with=Axe C"


def test_an_area_catches_several_and_a_cure_is_never_aimed_at_a_foe(tmp_path):
    caster = (
        'pc Aria hp=40 ac=10 init=20 wis=18 caster=wis level=5 slots=4,3,2 spells="cure wounds,fireball,sacred flame"'
    )
    keys = at_fight(tmp_path, f"{caster}\n{GOBLINS}")
    digit = {offer.label: offer.key for offer in keys.game.system.shortcuts(keys.game.state, keys.game.state[1])}
    keys.press(digit["Cure Wounds"])
    assert keys.last_command == "start"
    keys.press("⎋" + digit["Sacred Flame"])
    assert keys.last_command.endswith(" B")
    keys.press("u" + digit["Fireball"])
    assert keys.last_command.endswith(" B,C")


def test_the_foes_act_between_turns_and_each_has_a_line(tmp_path):
    keys = at_fight(tmp_path, f"{ARIA}\n{GOBLINS}")
    keys.press("n")
    assert (keys.state["round"], keys.state["active"]) == (2, "Aria")
    told = re.findall(r"Goblin (\d): Scimitar (?:hits Aria for (\d+)|misses Aria)", keys.text)
    assert [number for number, _ in told] == ["1", "2"]
    assert sum(int(dealt or 0) for _, dealt in told) == 400 - keys["Aria"]["hp"]


def test_a_breath_is_named_with_its_targets_and_who_fell(tmp_path):
    party = 'pc Aria, Bo hp=20 ac=10 init=20 attack="Axe +1 5"\nset Bo hp=400'
    keys = at_fight(tmp_path, f'option solo=fair\n{party}\nadd "young green dragon" init=1\nstart')
    keys.press("nn")
    assert re.search(
        r"Dragon: Poison Breath hits (Aria|Bo) for \d+.* and (Aria|Bo) for \d+.*Aria (falls|dies)", keys.notice
    )


def test_the_foes_turns_are_stepped_through_on_a_key_or_every_time(tmp_path):
    keys = at_fight(tmp_path, f"{ARIA}\n{GOBLINS}")
    keys.press("n[")
    assert "Turn 1 of 2" in keys.text
    assert "Goblin 2: " not in keys.text
    keys.press("⏎")
    assert "Goblin 2: " in keys.text
    keys.press("⏎:option foes-turns=step⏎n")
    assert "Turn 1 of 2" in keys.text
    keys.press("⎋")
    assert keys.stack.screens == [keys.first]


def test_n_rolls_a_dying_hero_s_death_save(tmp_path):
    keys = at_fight(
        tmp_path, f'{ARIA}\npc Bo hp=400 ac=10 init=5 attack="Axe +1 5"\n{GOBLINS}\nnext\ndamage Aria 400\nnext'
    )
    assert "Aria is down" in keys.text
    keys.press("n")
    assert keys.state["active"] == "Bo"
    assert keys.game.state[1].sheet.successes + keys.game.state[1].sheet.failures


def test_a_twenty_on_that_save_leaves_the_hero_their_turn(tmp_path):
    keys = at_fight(
        tmp_path, f'{ARIA}\npc Bo hp=400 ac=10 init=5 attack="Axe +1 5"\n{GOBLINS}\nnext\ndamage Aria 400\nnext'
    )
    keys.press(":next @ 20⏎")
    assert (keys.state["active"], keys["Aria"]["hp"]) == ("Aria", 1)


def test_n_after_a_reaction_does_not_throw_the_hero_s_turn_away(tmp_path):
    wizard = 'pc Aria hp=400 ac=10 init=20 caster=int level=1 slots=2 spells="shield,fire bolt"'
    keys = at_fight(tmp_path, f"{wizard}\nadd goblin init=1 auto=on\noption solo=fair\nstart\nnext @ 7")
    assert "carry on" in keys.text
    keys.press("yn")
    assert (keys.state["round"], keys.state["active"]) == (2, "Aria")
    keys.press("n")
    assert keys.last_command == "next"


def test_a_foe_added_by_hand_runs_itself_unless_told_not_to(tmp_path):
    keys = at_fight(tmp_path, f"{ARIA}\n{GOBLINS}\nadd orc\nadd ogre auto=off\nadd wolf side=party")
    assert [keys[name]["auto"] for name in ("Orc", "Ogre", "Wolf")] == [True, False, False]


def test_orlandia_s_maneuvers_are_listed_with_odds_and_aimed_at_the_target(tmp_path):
    hero = 'pc Kara class=fighter level=5 hp=90 ac=15 init=10 attack="Sword 1d8"'
    keys = at_fight(tmp_path, f"option solo=fair\n{hero}\nadd 2 ogre init=1\nstart @ 1 2", "orlandia")
    for label in ("t called shot", "g charge", "e grapple"):
        assert re.search(rf"{label}.* \d+%", keys.text)
    keys.press("⇥t")
    assert re.fullmatch(r"called-shot C \d", keys.last_command)


def test_the_combat_clock_starts_again_with_each_fight(tmp_path):
    keys = at_fight(tmp_path, f"{ARIA}\n{GOBLINS}\nnext\nnext")
    assert "Combat 0:12" in keys.text
    keys.press(":damage foes 400⏎⏎")
    assert "Combat 0:00" in keys.text


def test_the_foes_carry_on_after_the_player_s_answer_and_undo_goes_back_to_it(tmp_path):
    script = (
        'pc Maja physical=9 mental=9\nadd Brute skill="Fight +19" attack=fight auto=on\noption solo=fair\nstart Maja'
    )
    keys = at_fight(tmp_path, script, "hippogryph")
    while not keys.state["pending"]:
        keys.press("n")
    asked = keys.state
    for _ in range(10):
        if keys.state["pending"]:
            keys.press("⏎")
    assert keys.state["active"] == "Maja" or "Defeat" in keys.text
    keys.press("u")
    assert keys.state["pending"]
    assert keys.state["round"] >= asked["round"]


@pytest.mark.parametrize(("blow", "ending"), [("foes", "Victory"), ("Aria", "Defeat")])
def test_the_end_is_plain_and_the_next_fight_is_one_key(tmp_path, blow, ending):
    keys = at_fight(tmp_path, f"{ARIA}\n{GOBLINS}")
    keys.press(f":damage {blow} 400⏎")
    assert ending in keys.text
    keys.press("n")
    assert keys.notice == "This fight is over."
    keys.press(">")
    settle(keys)
    assert (keys.game.state.fight, keys.state["options"]["solo"]) == (2, "hard")
    assert "Target" in keys.text


def test_only_a_solo_save_opens_in_solo_mode(tmp_path):
    assert not isinstance(at_fight(tmp_path, ARIA).first, SoloScreen)


def test_the_oracle_has_a_key(tmp_path):
    keys = at_fight(tmp_path, f"{ARIA}\n{GOBLINS}")
    keys.press("oDo they flee?⏎")
    assert "Oracle: Do they flee?" in keys.text
