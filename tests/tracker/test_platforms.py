"""What Windows and macOS do differently, brought about on any platform."""

import errno
import os
import subprocess
import sys

import pytest

from saves import follow
from saves.errors import SaveError
from saves.files import write_whole
from saves.folders import file_stem
from saves.live_game import LiveGame
from tests.keyboard import Keyboard
from tracker.cli import main


@pytest.fixture
def save(tmp_path):
    with LiveGame(tmp_path / "fight.json", seed=1) as save:
        save.run('pc 李 hp=9 ac=10 attack="Axe +3 1d6"')
        save.run("add goblin")
        yield save


def affray(*words, **options):
    # Buffered as it is for users, and in the code page that Windows gives a pipe.
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252", "PYTHONUNBUFFERED": ""}
    program = [sys.executable, "-m", "tracker", *words]
    return subprocess.run(program, env=environment, stderr=subprocess.PIPE, encoding="utf-8", **options)


def test_output_is_utf8_whatever_the_code_page(tmp_path):
    done = affray("run", tmp_path / "new.json", input="pc 李\nremove 王\n", stdout=subprocess.PIPE)
    assert (done.stdout, done.stderr) == ("Added 李 (A)\n", 'affray: line 2: Nobody here is called "王"\n')


def test_a_closed_pipe_ends_the_command_quietly(save):
    reading, writing = os.pipe()
    os.close(reading)
    done = affray("recover", save.path, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")


def test_so_does_one_that_is_reported_as_on_windows(monkeypatch, capsys):
    def closed(arguments):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("tracker.commands.settings.main", closed)
    assert (main(["settings"]), capsys.readouterr().err) == (1, "")


def test_a_tilde_that_the_shell_left_is_the_home_folder(save, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(save.path.parent))
    assert main(["report", "~/fight.json"]) == 0


@pytest.mark.parametrize(
    ("title", "stem"),
    [("Con", "Con_"), ("aux. troops", "aux_. troops"), ("Conan", "Conan"), ("Act 1: why?.", "Act 1 why")],
)
def test_a_title_makes_a_name_that_windows_allows(title, stem):
    assert file_stem(title) == stem


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "old.json").write_bytes(b"old")
    # Permissions do not bind root.
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(SaveError, match="read-only"):
        write_whole(path, b"new")
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


def test_watch_catches_up_after_another_program_held_the_file(save, monkeypatch):
    def held(path):
        raise SaveError("in use by another process")

    follower = follow.Follower(save.path)
    save.run("start")
    with monkeypatch.context() as patch:
        patch.setattr(follow, "read_bytes", held)
        assert (follower.refresh(), follower.refresh(), follower.lost) == (True, False, True)
    assert follower.refresh()
    assert (follower.lost, follower.game.state) == (False, save.game.state)


@pytest.mark.skipif(sys.platform == "win32", reason="a backslash separates folders there")
def test_a_file_dragged_onto_a_mac_terminal_is_found(tmp_path):
    (tmp_path / "Bo's party (1).csv").write_text("Name,HP\nDara,20\n")
    keys = Keyboard.at_fight(tmp_path / "live.json")
    keys.press("<ctrl+o>")
    keys.stack.paste(rf"{tmp_path}/Bo\'s\ party\ \(1\).csv ")
    keys.press("⏎")
    assert "Dara" in keys.text
    keys.stack.quit()
