"""Saves written by earlier releases open to the same state in this one."""

import json
import shutil

import pytest

from rules.core.log import narrate
from rules.registry import SYSTEMS, load_system
from saves.live_game import LiveGame
from saves.load import load_game
from saves.migrations import VERSION
from tests.saves.fixture_states import FOLDER, states_of

FIXTURES = pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)


def as_then(now, then):
    """What we say now, without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


@FIXTURES
def test_a_fixture_opens_to_the_states_that_it_had(path):
    then = json.loads(path.with_suffix(".states").read_bytes())
    now = json.loads(states_of(path))
    assert as_then(now, then) == then


@FIXTURES
def test_a_fixture_can_be_told_undone_and_played_on(path, tmp_path):
    with LiveGame(shutil.copy(path, tmp_path / path.name)) as save:
        lines = [line for _, step, before in save.game.timeline.walk() for line in narrate(before, step.events)]
        assert len(lines) > len(save.game.timeline)
        for command in ("undo", "redo", "pc Newcomer"):
            save.run(command)
    assert load_game(save.path).state == save.game.state


def test_the_fixtures_have_every_kind_of_event():
    saves = [json.loads(path.read_bytes()) for path in FOLDER.glob("*.json")]
    held = {
        load_system(save["system"]).events[event["is"]]
        for save in saves
        for step in save["steps"]
        for event in step.get("events", ())
    }
    missing = [
        f"{name} {tag}" for name in SYSTEMS for tag, kind in load_system(name).events.items() if kind not in held
    ]
    assert missing == [], "see docs/save-format.md"
    assert {save["system"] for save in saves if save["version"] == VERSION} == set(SYSTEMS)
