import sys

import pytest
from rich.cells import cell_len

from rules.registry import SYSTEMS, load_system
from saves.examples import open_demo
from tests.keyboard import Keyboard
from tracker.wiring import ACTIONS, screen_for

FIGHT = """
pc Aria hp=28 ac=15 init=19
pc Bron hp=31 ac=18 init=11
add 2 goblin init=14
add ogre init=8
start
"""


@pytest.fixture
def keys(tmp_path):
    return Keyboard.at_fight(tmp_path / "Ford.json", FIGHT)


class TestKeyCounts:
    def test_next_turn_and_undo(self, keys):
        assert keys.press("n") == 1
        assert keys.state["active"] == "Goblin 1"
        assert keys.press("u") == 1
        assert keys.state["active"] == "Aria"

    def test_damage_to_any_of_twenty_six(self, keys):
        keys.press(":add 21 ogre⏎")
        assert keys.press("Zd7⏎") == 4
        assert keys["Ogre 22"]["hp"] == 52

    def test_a_monster_attacks(self, keys):
        keys.press("n")
        assert keys.press("aA⏎") == 3
        assert keys["Goblin 1"]["budget"]["action"] == 0
        assert "vs AC 15" in keys.text

    def test_a_hero_calls_out_totals(self, keys):
        assert keys.press("aE 17 19⏎") == 9
        assert keys["Ogre"]["hp"] == 40

    def test_four_goblins_with_initiative(self, keys):
        assert keys.press("+4 gob⇥⏎") == 8
        assert keys["Goblin 6"]["initiative"] is not None

    def test_prone_for_three_rounds(self, keys):
        assert keys.press("Ecpr⇥3⏎") <= 8
        assert "prone 3" in keys.text

    @pytest.mark.parametrize(
        ("caster", "typed"),
        [
            (":set A spell-dc=15⏎", "EFGHzfi⇥⏎"),
            ("", "EFGHzfi⇥⏎15⏎"),
            (":add mage init=18⏎n", "EFGHzfireb⏎"),
            ("n", "EFGHsfi⇥15⏎"),
        ],
        ids=["a hero", "a hero with no numbers", "a monster", "no caster"],
    )
    def test_any_fireball_on_four(self, keys, caster, typed):
        keys.press(f":add 3 ogre init=1⏎{caster}")
        assert keys.press(typed) <= 12
        assert all(keys[name]["hp"] < 59 for name in ("Ogre", "Ogre 2", "Ogre 3", "Ogre 4"))
        assert "of 4 saved" in keys.text

    @pytest.mark.parametrize(("typed", "weapon"), [("⇥aA⏎", "Scimitar"), ("⇥2A⏎", "Shortbow")])
    def test_a_whole_turn_for_twelve_goblins(self, keys, typed, weapon):
        keys.press(":add 10 goblin init=14⏎:set A hp=500⏎n")
        assert keys.press(typed) == 4
        assert "12 attacks" in keys.text and f"Goblin 12 → Aria, {weapon}" in keys.text
        keys.press("n")
        assert keys.state["active"] == "Bron"


@pytest.mark.parametrize(
    ("selecting", "selected"),
    [("", "A"), ("CD", "C,D"), ("CD⎋", "A"), ("Cj", "D"), ("k", "E"), ("En", "C"), ("C?⎋D", "D"), ("/g2⏎", "D")],
)
def test_selection(keys, selecting, selected):
    keys.press(f"{selecting}d1⏎")
    assert keys.last_command == f"damage {selected} 1"


def test_a_tag_that_is_someones_name_is_not_used(keys):
    keys.press(":rename B E⏎Ed1⏎")
    assert keys["Ogre"]["hp"] == 58


def test_the_line_previews_what_enter_will_do(keys):
    keys.press("Cd7")
    assert "7 → 0, dead" in keys.text
    assert keys["Goblin 1"]["hp"] == 7


def test_one_key_overrules_a_refusal(keys):
    keys.press("naA⏎aB⏎")
    assert "does it anyway" in keys.text.replace("\xa0", " ")
    keys.press("!")
    assert "GM's ruling" in keys.text
    keys.press("!")
    assert "nothing to overrule" in keys.notice


def test_a_mistyped_line_can_be_reopened(keys):
    keys.press("Ed7 fyre⏎")
    assert keys["Ogre"]["hp"] == 59
    keys.press("⌫<ctrl+w>fire⏎")
    assert keys["Ogre"]["hp"] == 52


@pytest.mark.parametrize(
    ("typed", "given"),
    [
        ("Ed7 fi⏎", "damage E 7 fire"),
        ("+2 kob⏎", "add 2 Kobold"),
        ("cpoison⏎", "condition A poisoned"),
        ("cpro ⏎", "condition A pro"),
        ("agob⏎", "start"),
    ],
)
def test_enter_finishes_a_word_that_has_only_one_ending(keys, typed, given):
    keys.press(typed)
    assert keys.last_command == given


def test_history_and_repeat(keys):
    keys.press("Ed2⏎h1⏎:↑↑⏎.")
    assert keys["Ogre"]["hp"] == 54


def test_tab_again_offers_the_next_completion(keys):
    keys.press("cp⇥⏎cp⇥⇥⏎")
    assert keys["Aria"]["conditions"] == ["prone", "paralyzed"]


def test_a_digit_uses_the_selected_creatures_ability(keys):
    keys.press("nC2A⏎")
    assert "Shortbow" in keys.last_command


def test_any_action_can_be_found_in_the_menu(keys):
    keys.press("mdodg⏎")
    assert keys.last_command == "dodge"


def test_pasted_text_is_never_run_as_hotkeys(keys):
    keys.stack.paste("note nnn\x1b")
    keys.press("⏎")
    assert (keys.last_command, keys.state["active"]) == ("note nnn", "Aria")


def test_help_lists_keys_and_commands(keys):
    keys.press("?")
    assert "Repeat the last command" in keys.text
    keys.press("<end>")
    assert "players-roll" in keys.text


def test_names_are_never_markup(keys):
    keys.press(':rename A "[b]龍[/"⏎')
    assert keys.text.count("[b]龍[/") >= 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses to delete a file that is open")
def test_a_failed_save_is_shown_and_the_fight_can_move(keys, tmp_path):
    (tmp_path / "Ford.json").unlink()
    keys.press("n")
    assert "NOT SAVING" in keys.text
    assert keys.state["active"] == "Aria"
    keys.press(f"<ctrl+s>{tmp_path / 'Safe.json'}⏎n")
    assert "NOT SAVING" not in keys.text
    assert b'"next"' in (tmp_path / "Safe.json").read_bytes()


def test_a_bug_in_one_command_is_logged_and_the_fight_goes_on(keys, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(keys.game.system), "settle", lambda *_: 1 / 0)
        keys.stack.press("n")
    assert "hit a bug" in keys.notice
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    keys.press("n")
    assert keys.state["active"] == "Goblin 1"


class TestAskingThePlayers:
    @pytest.fixture
    def keys(self, tmp_path):
        script = 'pc Aria dex=14 attack="Bow +5 1d8+2 piercing"\npc Bron\npc Cade\nadd ogre init=1'
        keys = Keyboard.at_fight(tmp_path / "Ford.json", script)
        keys.press("p")
        return keys

    def test_all_initiatives_are_one_prompt(self, keys):
        keys.press("n")
        assert "Aria, Bron, Cade?" in keys.text
        keys.press("7 3⏎")
        assert "2 numbers for 3" in keys.text
        keys.press(" 8<home>@⏎")
        assert [keys[name]["initiative"] for name in ("Aria", "Bron", "Cade")] == [9, 3, 8]

    def test_a_total_or_a_face(self, keys):
        keys.press("n20 3 2⏎aD⏎17⏎@6⏎")
        assert keys["Ogre"]["hp"] == 51

    def test_escape_cancels_the_whole_command(self, keys):
        keys.press("n20 3 2⏎aD⏎17⏎⎋")
        assert keys.last_command == "start"

    def test_an_unknown_armour_class_is_asked_for_and_remembered(self, keys):
        keys.press("n0 0 0⏎:attack B @ 10⏎")
        assert "Does 16 hit Bron?" in keys.text
        keys.press("17⏎")
        assert (keys["Bron"]["ac"], keys["Bron"]["damage_taken"]) == (17, 0)


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (120, 40), (200, 50)])
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_demo_fills_the_screen_exactly(system, size):
    keys = Keyboard(lambda stack: screen_for(stack, open_demo(system)), size)
    rows = keys.text.split("\n")
    assert (len(rows), {cell_len(row) for row in rows}) == (size[1], {size[0]})
    assert "Round 1" in rows[0]
    assert all(title in keys.text for title in ("Initiative", "Action budget", "Log"))


def test_a_tag_and_a_colon_name_who_acts(keys):
    keys.press("C:attack A opportunity⏎")
    assert keys["Goblin 1"]["budget"]["reaction"] == 0
    keys.press(":roll 1d4⏎")
    assert keys.last_command == "roll 1d4"


def test_a_hidden_creature_is_offered_for_revealing_on_its_turn(keys):
    keys.press("C=hidden=yes⏎n")
    assert "reveal Goblin 1" in keys.text
    keys.press(";")
    assert not keys.game.state[3].hidden


def test_a_won_fight_offers_to_end(keys):
    keys.press("CDd7⏎")
    assert "end the fight" not in keys.text
    keys.press("Ed59⏎$")
    assert keys.state["round"] == 0


def test_dead_foes_give_way_in_a_short_list(keys):
    keys.size = (80, 24)
    keys.press("+9 kobolds init=17⏎:kill kobold*⏎")
    assert "9 fallen" in keys.text
    assert "Ogre" in keys.text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("+4 goblin", "Added Goblin 3 (F)"),
        ("cposioned", "Did you mean poisoned?"),
        ("+bugbear hidden⏎", "hidden=yes|no"),
    ],
)
def test_the_foot_of_the_screen_explains(keys, typed, said):
    keys.press(typed)
    assert said in keys.text


@pytest.mark.parametrize(
    ("capitals", "meant"),
    [("AE", "A,E"), ("'AE", "AE"), ("AE'AE", "AE"), ("AA", "AA"), ("CDEF", "C,D,E,F"), ("C'AE'ABD", "C,AE,AB,D")],
)
def test_capitals_are_a_long_tag_only_if_marked_or_if_they_can_be_nothing_else(keys, capitals, meant):
    keys.press(f":add 30 ogre⏎{capitals}d5⏎")
    assert keys.last_command == f"damage {meant} 5"


def test_a_long_tag_is_reached_though_its_first_letter_has_gone(keys):
    keys.press(":add 30 ogre⏎:remove A⏎AEd5⏎")
    assert keys.last_command == "damage AE 5"


def test_enter_clears_a_lone_condition_and_waits_when_there_are_two(keys):
    keys.press("Dcprone⏎Ecblinded⏎Ecprone⏎Dx⏎Ex⏎")
    assert (keys["Goblin 2"]["conditions"], keys["Ogre"]["conditions"]) == ([], ["blinded", "prone"])
    assert "NAME is missing" in keys.notice


def test_ending_a_fight_that_foes_still_stand_in_takes_enter_too(keys):
    keys.press("$")
    assert keys.state["round"] == 1
    keys.press("⏎")
    assert keys.state["round"] == 0


@pytest.mark.parametrize(
    ("system", "script", "asked"),
    [
        ("londolon", "condition Kara haste", "Orc attacks. Does 12 hit Kara's usual AC? That is 14"),
        ("orlandia", "Kara: charge Orc 1 1 force", "Orc attacks. Does 18 hit Kara's usual AC? That is 14"),
    ],
)
def test_the_question_about_an_unknown_ac_allows_for_what_shifts_it(tmp_path, system, script, asked):
    keys = Keyboard.at_fight(tmp_path / "a.json", f"pc Kara init=1\nadd orc init=9\nstart\n{script}", system)
    keys.press("aA 14 3⏎")
    assert asked in keys.text


def test_a_replay_pins_a_long_tag(keys):
    keys.size = (80, 24)
    keys.press(":add 30 ogre⏎v'AE")
    assert "Combatant · Ogre 27 (AE)" in keys.text


def test_amending_shows_what_was_answered_at_the_prompts_and_totals_replace_it(keys):
    keys.press(":option players-roll=on⏎aE⏎17⏎9⏎la")
    assert "You answered Aria: attack 17; Aria: damage 9." in keys.text
    keys.press(" 17 4⏎")
    assert keys["Ogre"]["hp"] == 55


def test_the_next_monster_repeats_an_attack_in_two_keys(keys):
    keys.press("naA⏎n.")
    assert keys.state["active"] == "Goblin 2"
    assert keys["Goblin 2"]["budget"]["action"] == 0


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_two_things_share_a_key(system):
    verbs = {verb.name: verb for verb in load_system(system).verbs.values()}
    bound = [*(verb.key for verb in verbs.values() if verb.key), *(key for action in ACTIONS for key in action.keys)]
    assert [key for key in bound if bound.count(key) > 1] == []
