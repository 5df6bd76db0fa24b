"""The real program, through a pseudo-terminal."""

import os
import re
import signal
import sys
import time

import pytest

from saves.live_game import LiveGame
from saves.load import load_game
from tests.keyboard import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def fight(path):
    with LiveGame(path, seed=1) as save:
        for command in ("pc Aria hp=20 init=18", "pc Bron hp=30 init=12", "add ogre init=6", "start"):
            save.run(command)
    return path


def test_a_burst_does_what_slow_keys_do_and_survives_a_kill(tmp_path):
    keys = "Cd79\x7f\rCd5\runnn"
    for name, writes in (("burst", [keys]), ("slow", keys)):
        with Terminal(fight(tmp_path / f"{name}.json")) as terminal:
            terminal.wait_for("Round 1")
            for write in writes:
                terminal.send(write)
                terminal.read(0.1)
            terminal.wait_for("Londolon · Round 2")
            terminal.wait_for("52/59")
            terminal.child.kill(signal.SIGKILL)
    assert (tmp_path / "burst.json").read_bytes() == (tmp_path / "slow.json").read_bytes()
    state = load_game(tmp_path / "burst.json").state
    assert (state.round, state[state.active].name, state[3].sheet.hp) == (2, "Aria", 52)
    with Terminal(tmp_path / "burst.json") as terminal:
        terminal.wait_for("52/59")


def test_escape_tab_and_paste_swallow_no_keys(tmp_path):
    with Terminal(fight(tmp_path / "fight.json")) as terminal:
        terminal.wait_for("Round 1")
        terminal.send("\t\x10d9\x1bCd1\x1bn?\x1b:note \x1b[200~quit [/\x1b[201~\r")
        terminal.wait_for("Note: quit [/")
    commands = [step.command for step in load_game(tmp_path / "fight.json").timeline.steps[4:]]
    assert commands == ["next", "note quit [/"]


def test_no_color_sends_no_colour_and_q_says_where_the_fight_is(tmp_path):
    with Terminal(fight(tmp_path / "fight.json"), NO_COLOR="1") as terminal:
        terminal.wait_for("Action budget")
        terminal.send("q")
        terminal.wait_for("The fight is saved in")
    codes = {code for group in re.findall(rb"\x1b\[([\d;]*)m", terminal.output) for code in group.split(b";")}
    assert codes <= {b"", b"0", b"1", b"2", b"7", b"39", b"49"}


def test_pasted_codes_alt_keys_and_stray_bytes_run_no_hotkeys(tmp_path):
    with Terminal(fight(tmp_path / "fight.json")) as terminal:
        terminal.wait_for("Round 1")
        terminal.send(b"\xe9:note \x1b[200~\x1b[0mnotes\rnpc\x1b[201~\r")
        terminal.send(b":note one two three\x1b\x7f\x1bb\x1b[1;3D1\x1bf2\x1b[1;3C\xff\r")
        # With no line to edit, the same bytes are Escape and a hotkey.
        terminal.send("?\x1bbyoung red")
        terminal.wait_for("Young Red Dragon")
    commands = [step.command for step in load_game(tmp_path / "fight.json").timeline.steps[4:]]
    assert commands == ["note notes npc", "note 1one 2two \ufffd"]


def test_sigterm_puts_the_terminal_back(tmp_path):
    with Terminal(fight(tmp_path / "fight.json")) as terminal:
        terminal.wait_for("Round 1")
        terminal.child.kill(signal.SIGTERM)
        terminal.wait_for("The fight is saved in")
        assert b"\x1b[?1049l" in terminal.output
        assert terminal.child.getecho()
        assert terminal.child.wait() == 128 + signal.SIGTERM


def test_a_closed_terminal_ends_the_program_though_sighup_is_ignored(tmp_path):
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        terminal = Terminal(fight(tmp_path / "fight.json"))
    finally:
        signal.signal(signal.SIGHUP, usual)
    with terminal:
        terminal.wait_for("Round 1")
        # Closes our end, and leaves pexpect something to close later.
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), terminal.child.child_fd)
        deadline = time.monotonic() + 30
        while terminal.child.isalive():
            assert time.monotonic() < deadline
            time.sleep(0.05)
    LiveGame(tmp_path / "fight.json").close()
