"""What the terminal sends comes to the same keys and pastes, however a slow link divides it."""

import time

import pytest
from textual.events import Paste

from tracker.ui.input_parser import InputParser


def heard(*reads):
    parser = InputParser()
    messages = [message for read in reads for message in parser.feed(read)]
    return [("paste", each.text) if isinstance(each, Paste) else each.key for each in messages]


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("a\x1b[200~\x1b[0mnotes\rnpc\x1b[201~n", ["a", ("paste", "notes\rnpc"), "n"]),
        ("\x1b[200~\x1bq \x1b]8;;x\x1b\\link\x1b[200~\x1b\x1b[201~", [("paste", "q link")]),
        ("\x1b\x1b[200~n\x1b[201~\x1b[200~p\x1b[201~", ["escape", ("paste", "n"), ("paste", "p")]),
        ("\x1bn\x1bb\x1b\x7f\x1b[A\x1b[2~", ["escape", "n", "escape+b", "escape+backspace", "up", "insert"]),
        ("\x1b[1;3D\x1b[1;5D", ["escape+left", "ctrl+left"]),
    ],
)
def test_any_division_gives_the_same(sent, meant):
    assert heard(sent) == heard(*sent) == meant
    assert all(heard(sent[:at], sent[at:]) == meant for at in range(1, len(sent)))


def test_escape_alone_arrives_after_a_moment_but_a_stalled_paste_waits(monkeypatch):
    alone, stalled = InputParser(), InputParser()
    assert [*alone.feed("\x1b"), *stalled.feed("\x1b[200~np\x1b")] == []
    later = time.monotonic() + 5
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert [each.key for each in (*alone.tick(), *stalled.tick())] == ["escape"]
