import re

import pytest

from saves.follow import Follower
from tests.keyboard import Keyboard, Terminal
from tracker.ui.drawing import text_of
from tracker.watch.screen import WatchScreen

SMALL = (80, 24)
HEROES = ("Aria", "Bron", "Cade", "Dara", "Elowen")
PARTY = "".join(f"pc {name} hp=400 ac={12 + at} init={20 - 4 * at}\n" for at, name in enumerate(HEROES))
FOES = "add 12 goblin init=18\nadd 8 wolf init=10\nadd 2 ogre init=6\nadd troll init=2\n"
ROOMS = "add skeleton group=crypt\nadd vampire group=tomb\nadd 3 orc group=gate\n"
KINDS = ("Goblin", "Wolf", "Ogre", "Troll")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Crowd.json"


@pytest.fixture
def keys(path):
    return Keyboard.at_fight(path, f"{PARTY}{FOES}{ROOMS}start", size=SMALL)


def order(keys):
    return "\n".join(row[:40] for row in keys.text.split("\n")[1:16])


def watched(path):
    return Keyboard(lambda stack: WatchScreen(stack, Follower(path)), SMALL).text


def point(keys, text, wheel=0):
    row = next(row for row in keys.stack.draw(*keys.size) if text in text_of(row))
    keys.stack.point(row, text_of(row).index(text), wheel)


def test_every_hero_and_kind_is_in_view_on_every_turn(keys, path):
    for turn in range(28):
        for text in (order(keys), watched(path).partition("Order")[2].partition("╰")[0])[: 2 if turn % 7 == 1 else 1]:
            assert [name for name in (*HEROES, *KINDS) if name not in text] == []
        keys.stack.press("n")


def test_more_kinds_than_rows_share_rows(keys, path):
    others = ("Bat", "Rat", "Boar", "Imp", "Lion", "Mule", "Owl", "Elk", "Ape", "Cat")
    for name in others:
        keys.first.save.run(f"add {name}")
    for text in (order(keys), watched(path).partition("Order")[2].partition("╰")[0]):
        assert [name for name in (*HEROES, *KINDS, *others) if name not in text] == []


def test_like_monsters_who_roll_apart_still_fold(path):
    keys = Keyboard.at_fight(path, f"{PARTY}add 20 orc\nstart", "orlandia", size=SMALL)
    assert [name for name in (*HEROES, "Orc ×20") if name not in order(keys)] == []


def test_a_fold_counts_conditions_and_opens_when_selected(keys):
    keys.press("STcprone⏎⎋")
    assert re.search("Wolf ×8 +13 .*2 pro", order(keys)) and "S#2" not in order(keys)
    keys.press("T")
    assert "S#2 11 prone" in order(keys)


def test_waiting_groups_share_a_line_and_armour_has_a_column(keys):
    assert "waits: crypt, gate ×3, tomb" in order(keys)
    title, aria = order(keys).split("\n")[:2]
    assert title.index("AC") == aria.index("12")


def test_conditions_are_never_clipped_to_nothing(keys):
    keys.press("cpoisoned⏎cblinded⏎")
    assert "poisoned blinded" in order(keys)
    keys.press(":add bat⏎:add rat⏎:add imp⏎")
    assert re.search("Aria .*poi.* bli", order(keys))


def test_two_heroes_are_not_taken_for_a_long_tag(keys):
    assert keys["Vampire"]["tag"] == "AD"
    keys.press(":damage A,D,'AD 9⏎AD")
    assert "'AD is Vampire" in keys.text.replace("\xa0", " ")
    keys.press("h5⏎")
    assert [keys[name]["damage_taken"] for name in ("Aria", "Dara", "Vampire")] == [4, 4, 9]


def test_repeating_a_numbered_attack_is_for_whoever_is_up(keys):
    keys.press("n2A⏎n.")
    assert (keys.last_command, keys["Goblin 2"]["budget"]["action"]) == ("attack with=Shortbow A", 0)


def test_the_group_leaves_out_those_who_have_spent_their_action(keys):
    keys.press("naA⏎⇥aB⏎")
    assert keys.last_command.startswith("G,H,")


def test_one_key_vouches_for_the_whole_pack(keys):
    keys.press(":init wolf* 19⏎n⇥")
    assert "All 8: Pack Tactics" in keys.text
    keys.press("yaA⏎")
    assert "Wolf 8 → Aria, Bite with advantage (Pack Tactics" in "".join(
        line.text for line in keys.first.log_view.lines(len(keys.game.timeline))
    )


def test_the_sum_of_a_breath_stays_in_view(keys):
    keys.press(":save party,F dex 99 30 fire⏎")
    assert "0 of 6 saved: Aria, Bron, Cade, Dara, Elowen take 30 each; Goblin 1" in keys.text


@pytest.mark.parametrize(
    ("system", "command", "asked"),
    [
        ("londolon", "save A,B,C dex 17", "Dex save, DC 17 (1d20): Aria, Bron (2d20kl1), Cade?"),
        ("orlandia", "save A,B,C dex 2", "Dex save (1d20): Aria (DC 14), Bron (DC 20), Cade (DC 20)?"),
    ],
)
def test_a_save_prompt_names_its_dc_and_takes_one_line(path, system, command, asked):
    primed = "set A primes=dex\n" * (system == "orlandia")
    keys = Keyboard.at_fight(path, f"{PARTY}{primed}condition B restrained\noption players-roll=on", system)
    keys.press(f":{command}⏎")
    assert asked in keys.text
    keys.press("19 3 4⏎")
    assert "1 of 3 saved" in keys.text
    keys.press(f":{command.replace('A,B,', '')}⏎")
    assert re.search(r"Cade, Dex save, DC \d+", keys.text)


class TestMouse:
    def test_a_click_selects_a_row_and_then_a_member(self, keys):
        point(keys, "Wolf ×8")
        point(keys, "U#4")
        keys.press("d1⏎")
        assert keys.last_command == "damage U 1"

    def test_a_click_names_targets_on_the_line_and_chooses_from_a_menu(self, keys):
        keys.press(":damage")
        point(keys, "Bron")
        point(keys, "Cade")
        keys.press(" 1⏎")
        assert keys.last_command == "damage B,C 1"
        keys.press("m")
        point(keys, "dash   ")
        assert keys.last_command == "dash"

    def test_the_wheel_moves_whatever_is_under_it(self, keys):
        point(keys, "Initiative", 1)
        assert "Combatant · Goblin 1" in keys.text
        for _ in range(40):
            point(keys, "─ Log", -1)
        assert "Added Aria" in keys.text
        point(keys, "─ Log", 1)
        assert "Added Aria" not in keys.text
        keys.press("⎋")
        assert "Aria's turn" in keys.text

    def test_in_a_terminal(self, keys, path):
        row = next(at for at, row in enumerate(keys.text.split("\n"), 1) if "Cade" in row)
        keys.stack.quit()
        with Terminal(path, size=SMALL) as terminal:
            terminal.wait_for("Combatant · Aria")
            terminal.send(f"\x1b[<0;12;{row}M\x1b[<0;12;{row}m")
            terminal.wait_for("Combatant · Cade")
            terminal.send(f"\x1b[<65;12;{row}M")
            terminal.wait_for("Combatant · Wolf 1")


def test_a_note_shows_on_its_owners_turn_and_only_to_the_gm(keys, path):
    keys.press('G=note="has the key"⏎⎋:roll 1⏎....')
    assert keys["Goblin 2"]["note"] == "has the key"
    assert "has the key" not in keys.text
    keys.press("n")
    assert "Goblin 2: has the key" in keys.text
    assert "key" not in watched(path)
    keys.press('G=note=""⏎')
    assert keys["Goblin 2"]["note"] is None
