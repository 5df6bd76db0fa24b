"""Files that were edited by hand, are held by others, or are on a drive that is full or has no locks."""

import errno
import json
import os
import re
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

from saves.errors import DamagedSave, SaveError
from saves.files import write_whole
from saves.folders import data_folder
from saves.live_game import LiveGame
from saves.load import load_game
from saves.plaintext import decode
from saves.recent import recent_saves, remember
from saves.tomltext import BrokenToml, assignment, parse
from tracker.cli import main

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes or flock")


@pytest.fixture
def path(tmp_path):
    with LiveGame(tmp_path / "fight.json", seed=7) as save:
        for command in ("pc Aria hp=20 ac=12", "add ogre", "add goblin", "start", "force B: attack A @2"):
            save.run(command)
        save.run("amend 5 force B: attack A @3")
    return save.path


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        (3, r".*\n", ""),
        (4, r".*\n", ""),
        (5, r".*\n", ""),
        (4, '"id":2', '"id":1'),
        (5, '"id":3', '"id":9'),
        (6, r'"order":\[\d', '"order":[9'),
        (7, '"target":1', '"target":9'),
        (7, '"target":1', '"target":0'),
        (8, '"target":1', '"target":9'),
    ],
)
def test_ids_that_do_not_add_up_are_damage_at_their_line(path, line, old, new):
    lines = path.read_text("utf-8").splitlines(keepends=True)
    lines[line - 1] = re.sub(old, new, lines[line - 1], count=1)
    path.write_bytes("".join(lines).encode())
    with pytest.raises(DamagedSave, match=f"damaged at line {line}:"):
        load_game(path)
    assert main(["recover", str(path)]) == 0
    assert len(load_game(path.with_stem("fight recovered")).timeline) == line - 3


def test_a_long_save_that_is_touched_goes_on_and_one_that_is_edited_does_not(path, monkeypatch):
    monkeypatch.setattr("saves.writer._ALWAYS_COMPARED", 0)
    with LiveGame(path) as save:
        os.utime(path, (1, 1))
        save.run("note one")
        path.write_bytes(path.read_bytes().replace(b"Aria", b"Arya"))
        os.utime(path, (2, 2))
        with pytest.raises(SaveError, match="by another program"):
            save.run("note two")


@posix
@pytest.mark.parametrize("why", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_a_drive_with_no_locks_still_has_one_writer(path, monkeypatch, why):
    def missing(*_):
        raise OSError(why, os.strerror(why))

    monkeypatch.setattr("fcntl.flock", missing)
    with LiveGame(path) as save:
        save.run("note here")
        with pytest.raises(SaveError, match="open in another Affray"):
            LiveGame(path)
    LiveGame(path).close()


def test_a_report_on_a_full_disk_leaves_the_last_one(path):
    resource = pytest.importorskip("resource")
    (report := path.with_suffix(".html")).write_bytes(b"last week")
    before = set(path.parent.iterdir())
    done = subprocess.run(
        [sys.executable, "-B", "-m", "tracker", "report", path, "-o", report],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    assert (done.returncode, report.read_bytes(), set(path.parent.iterdir())) == (1, b"last week", before)
    assert f"Cannot write {report}" in done.stderr


@posix
def test_a_link_or_a_pipe_is_written_through(tmp_path):
    (link := tmp_path / "link").symlink_to("real")
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_whole(link, b"one")
    write_whole(pipe, b"two")
    assert (link.is_symlink(), link.read_bytes(), os.read(reader, 9)) == (True, b"one", b"two")
    os.close(reader)


def test_a_file_that_another_program_holds_is_replaced_when_it_lets_go(tmp_path, monkeypatch):
    replace, waits = Path.replace, []

    def held(self, target):
        if len(waits) < 3 or self.read_bytes() == b"never":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", waits.append)
    write_whole(file := tmp_path / "report.md", b"new")
    with pytest.raises(SaveError, match="another program has it open"):
        write_whole(file, b"never")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize("text", ["[" * 100_000, "[[]]", json.dumps(["\0", "\ud800"]), "7"], ids=len)
def test_a_broken_recent_list_is_begun_again(path, text):
    write_whole(data_folder() / "recent.json", text.encode())
    remember(path)
    assert [save.path for save in recent_saves()] == [path]


@pytest.mark.parametrize("form", ["{}b = 1", "[{}b]", "[[ {}b]]", "x = {{y = 1, {}b = 1}}"])
@pytest.mark.parametrize("part", ["a.", '"a.\\"" . ', "'a'."])
def test_a_key_of_thousands_of_parts_is_refused_by_its_line(form, part):
    with pytest.raises(BrokenToml, match="line 2: its key has too many dots"):
        parse("name = 'x'\n" + form.format(part * 2_000))


@pytest.mark.parametrize("value", ['a\x7f\\ """ \n', "Wait. " * 80, ["one", "it's"], 3])
def test_written_toml_reads_back(value):
    assert tomllib.loads(assignment("odd key", value)) == {"odd key": value}


def test_an_empty_file_is_empty_text():
    """Early releases of Beautiful Soup 4.13 do not read it so, which is why we need a later one."""
    assert decode(b"", "settings.toml") == ""
