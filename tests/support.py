"""Helpers that tests of every system share."""

import json

import pytest

from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.log import narrate
from rules.registry import load_system
from saves.codec import codec_for


class Table:
    """A game in memory. Every step is also put through the save format, and worded for the players."""

    def __init__(self, system, script="", seed=1):
        self.game = Game(load_system(system), seed)
        self.last = None
        self.run(script)

    def run(self, script, answers=None):
        """Run one command to a line, and return the last one's `result`."""
        codec = codec_for(self.game.system)
        for line in filter(None, map(str.strip, script.splitlines())):
            before = self.game.state
            self.last = self.game.run(line, answers)
            if record := self.last.record:
                assert codec.read_record(json.loads(json.dumps(codec.write_record(record)))) == record
                told = narrate(before, getattr(record, "events", ()), for_players=True)
                self.players_log = [line.text for line in told]
        return self.last and self.last.result

    def refusal(self, command, kind=Refusal):
        """The message with which a command is refused."""
        with pytest.raises(kind) as refused:
            self.game.decide(command)
        return str(refused.value)

    @property
    def log(self):
        """The last command's log."""
        return [line.text for line in self.last.log]

    @property
    def state(self):
        """The reply to the `state` query."""
        return self.game.decide("state").result

    def __getitem__(self, name):
        return next(one for one in self.state["combatants"] if one["name"] == name)
