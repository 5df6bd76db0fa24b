"""No acknowledged step is lost, no damaged file is made worse, and a repaired save takes new steps."""

import errno
import json
import os
import subprocess
import sys
from contextlib import suppress
from itertools import count

import pytest

from saves.errors import SaveError
from saves.file_format import CLOSING
from saves.live_game import LiveGame
from saves.load import load_game
from tests.bench.kills import kill_writers

SETUP = ("pc Zoë hp=40", "pc Bron hp=30", "start")
LAST = ("damage A 3", "undo", 'note "]} Zoë ,{ 🐉"')


@pytest.fixture
def path(tmp_path):
    with LiveGame(tmp_path / "fight.json", seed=7) as save:
        for command in SETUP:
            save.run(command)
    return save.path


def records(path):
    return load_game(path).timeline.records


def carries_on(path):
    """The records that a writer finds, once it has shown that the save takes a new step."""
    with LiveGame(path) as save:
        found = list(save.game.timeline.records)
        save.run("damage B 1")
    assert json.loads(path.read_bytes())["steps"][-1]["command"] == "damage B 1"
    assert records(path)[:-1] == found
    return found


def fail_once(monkeypatch, name, nth, instead=None):
    """Make the nth call of an `os` function fail, after doing `instead` with the real one."""
    real, calls = getattr(os, name), count(1)

    def failing(*arguments):
        if next(calls) != nth:
            return real(*arguments)
        if instead:
            instead(real, *arguments)
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    monkeypatch.setattr(os, name, failing)


@pytest.mark.parametrize(
    "leftover",
    [
        pytest.param(lambda before, after, cut: after[:cut] + before[cut:], id="cut"),
        pytest.param(lambda before, after, cut: after[:cut].ljust(len(after), b"\0"), id="zeros"),
    ],
)
def test_a_write_cut_at_any_byte_loses_only_itself(path, monkeypatch, leftover):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    for command in LAST:
        before, acknowledged = path.read_bytes(), records(path)
        with LiveGame(path) as save:
            save.run(command)
        after, whole = path.read_bytes(), records(path)
        for cut in range(len(before) - len(CLOSING), len(after)):
            path.write_bytes(left := leftover(before, after, cut))
            expected = whole if cut >= len(after) - len(CLOSING) else acknowledged
            assert records(path) == expected
            assert path.read_bytes() == left
            assert carries_on(path) == expected
        path.write_bytes(after)


def test_a_file_cut_inside_its_opening_is_left_alone(path):
    whole = path.read_bytes()
    for cut in range(whole.index(b'{"seed":7}') + len(b'{"seed":7}')):
        path.write_bytes(whole[:cut])
        with pytest.raises(SaveError, match=r"fight\.json"):
            LiveGame(path)
        assert path.read_bytes() == whole[:cut]


@pytest.mark.parametrize("nth", range(1, len(LAST) + 1))
@pytest.mark.parametrize(
    ("name", "instead"),
    [("write", None), ("write", lambda write, file, data: write(file, data[: len(data) // 2])), ("fsync", None)],
    ids=["write", "half a write", "fsync"],
)
def test_a_failed_step_changes_nothing_and_can_be_given_again(path, monkeypatch, name, instead, nth):
    with LiveGame(path) as save:
        fail_once(monkeypatch, name, nth, instead)
        for number, command in enumerate(LAST, 1):
            if number == nth:
                before = path.read_bytes(), save.game.state
                with pytest.raises(SaveError, match="Cannot write"):
                    save.run(command)
                assert (path.read_bytes(), save.game.state) == before
            save.run(command)
    assert carries_on(path) == save.game.timeline.records


def test_short_writes_are_finished(path, monkeypatch):
    real = os.write
    monkeypatch.setattr(os, "write", lambda descriptor, data: real(descriptor, data[:7]))
    with LiveGame(path) as save:
        save.run("damage A 3")
    assert carries_on(path) == save.game.timeline.records


@pytest.mark.parametrize("later", [(), ("damage A 4",)], ids=["gone for good", "plugged back in"])
def test_a_disk_that_goes_in_the_middle_of_a_write_keeps_what_was_acknowledged(path, monkeypatch, later):
    real, calls = os.write, count()

    def unplugged(descriptor, data):
        if next(calls):
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return real(descriptor, data[:9])

    with LiveGame(path) as save:
        with monkeypatch.context() as patch:
            patch.setattr(os, "write", unplugged)
            for _ in range(2):
                with pytest.raises(SaveError, match="Cannot write"):
                    save.run("damage A 3")
        for command in later:
            save.run(command)
    assert len(save.game.timeline) == len(SETUP) + len(later)
    assert carries_on(path) == save.game.timeline.records


@pytest.mark.parametrize("nth", [1, 2])
def test_a_repair_that_fails_leaves_the_torn_file_or_the_mended_one(path, monkeypatch, nth):
    mended = path.read_bytes()
    path.write_bytes(torn := mended[:-2] + b',{"command":"dam')
    with monkeypatch.context() as patch, suppress(SaveError):
        fail_once(patch, "fsync", nth)
        LiveGame(path).close()
    assert path.read_bytes() in (torn, mended)
    assert not list(path.parent.glob("*.tmp"))
    assert len(carries_on(path)) == len(SETUP)


def test_a_full_disk_is_named_and_the_save_stays_whole(path):
    resource = pytest.importorskip("resource")
    room = path.stat().st_size + 500
    done = subprocess.run(
        # Without -B, the limit would also cut short any bytecode that Python stores.
        [sys.executable, "-B", "-m", "tracker", "run", path, "--json"],
        input="damage A 1\n" * 30,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    acknowledged = [reply for reply in map(json.loads, done.stdout.splitlines()) if reply["ok"]]
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Cannot write" in done.stderr
    assert 0 < len(acknowledged) < 30
    assert len(json.loads(path.read_bytes())["steps"]) == 1 + len(SETUP) + len(acknowledged)
    assert len(carries_on(path)) == acknowledged[-1]["step"]


@pytest.mark.parametrize(
    "meddle",
    [
        pytest.param(
            lambda path, copy: copy.replace(path),
            id="replaced by a copy",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses to replace a file that is open"),
        ),
        pytest.param(lambda path, copy: path.write_bytes(copy.read_bytes() + b"\n"), id="saved longer"),
        pytest.param(lambda path, copy: path.write_bytes(copy.read_bytes()[:-9]), id="saved shorter"),
        pytest.param(lambda path, copy: path.write_bytes(copy.read_bytes().replace(b":7}", b":8}")), id="same size"),
    ],
)
def test_a_file_changed_under_its_writer_is_not_written_to(path, meddle):
    with LiveGame(path) as save:
        copy = path.with_name("copy")
        copy.write_bytes(path.read_bytes())
        meddle(path, copy)
        theirs = path.read_bytes()
        with pytest.raises(SaveError, match="by another program"):
            save.run("damage A 1")
        save.save_as(path.with_name("rescued.json"))
    assert path.read_bytes() == theirs
    assert len(carries_on(save.path)) == len(SETUP)


def test_of_two_writers_started_together_one_is_refused(path):
    program = [sys.executable, "-m", "tracker", "run", path, "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    writers = [subprocess.Popen(program, text=True, **pipes) for _ in range(2)]
    for writer in writers:
        with suppress(OSError):
            print("damage A 1", file=writer.stdin, flush=True)
    # The winner waits for more input, so it still holds the lock when the other has gone.
    replies = [writer.stdout.readline() for writer in writers]
    errors = [writer.communicate()[1] for writer in writers]
    assert sorted(map(bool, replies)) == [False, True]
    assert "open in another Affray" in errors[replies.index("")]
    assert len(carries_on(path)) == len(SETUP) + 1


def test_killed_writers_lose_nothing(tmp_path):
    assert len(list(kill_writers(tmp_path, 6))) == 6
