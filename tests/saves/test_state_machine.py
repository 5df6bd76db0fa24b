"""Any mixture of commands ends in a result or a refusal, and the save always holds the live state."""

import json
import os
import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from rules.core.autopilot.verb import too_few_numbers
from rules.core.dice_sources import SeededDice
from rules.core.play import Play
from rules.core.timeline import Step
from rules.registry import SYSTEMS
from saves.examples import read_script
from saves.live_game import LiveGame
from tests.monkey import Monkey
from tracker.panes.layout import PaneLayout
from tracker.views.log import LogView

# Hypothesis's own randoms favour the first of every list, which would leave most verbs untried.
CHANCE = st.integers(0, 2**32).map(random.Random)


class Fight(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.save = LiveGame(Path(self.folder.name, "fight.json"), system, seed=1)

    def teardown(self):
        self.reopen()
        self.save.close()
        self.folder.cleanup()

    @property
    def game(self):
        return self.save.game

    def give(self, chance, text):
        game, before = self.game, (self.game.state, len(self.game.timeline.records))
        if not Monkey(game, chance).give(self.save.run, text):
            assert (game.state, len(game.timeline.records)) == before
            return
        json.dumps(game.decide("state").result)
        selected = chance.sample(list(game.state.combatants), min(1, len(game.state.combatants)))
        step = len(game.timeline)
        next(LogView(game.timeline, for_players=True).backwards(step), None)
        board = PaneLayout(
            system=game.system, state=game.state, log_view=LogView(game.timeline), step=step, selected=selected
        )
        board.draw(80, 21)

    @initialize(players_roll=st.sampled_from(["off", "on"]))
    def set_the_scene(self, players_roll):
        for command in (*read_script(self.game.system.name)[1], f"option players-roll={players_roll}"):
            self.save.run(command)

    @rule(chance=CHANCE)
    def try_anything(self, chance):
        for _ in range(8):
            self.give(chance, Monkey(self.game, chance).command())

    @rule(chance=CHANCE)
    def take_an_offer(self, chance):
        self.give(chance, Monkey(self.game, chance).offered())

    @rule(chance=CHANCE)
    def make_legal_choices(self, chance):
        for _ in range(4):
            choices = self.game.system.choices(self.game.state)
            if choices and not too_few_numbers(self.game.system, self.game.state):
                play = Play(self.game.system, self.game.state, SeededDice(self.game.next_seed))
                play.do(chance.choice(choices.commands))
                self.save.commit(Step("note a legal choice", tuple(play.events)))

    @precondition(lambda self: self.game.state.combatants)
    @rule(chance=CHANCE)
    def remove_someone(self, chance):
        self.give(chance, f"remove {chance.choice(list(self.game.state.combatants.values())).tag}")

    @precondition(lambda self: len(self.game.timeline) > 3)
    @rule(steps=st.integers(1, 3), redo=st.booleans())
    def undo_and_redo(self, steps, redo):
        before = self.game.state
        for command in ["undo"] * steps + ["redo"] * steps * redo:
            self.save.run(command)
        assert not redo or self.game.state == before

    @precondition(lambda self: len(self.game.timeline) > 6)
    @rule(chance=CHANCE, back=st.integers(0, 5), undo=st.booleans())
    def amend(self, chance, back, undo):
        before, steps = self.game.state, len(self.game.timeline)
        self.give(chance, f"amend {steps - back} {Monkey(self.game, chance).command()}")
        if undo and len(self.game.timeline) > steps:
            self.save.run("undo")
            assert self.game.state == before

    @rule()
    def reopen(self):
        live = self.game
        self.save.close()
        self.save = LiveGame(self.save.path)
        assert self.game.state == live.state
        assert self.game.timeline.records == live.timeline.records


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_fight(system, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    examples = int(os.environ.get("AFFRAY_EXAMPLES", "10"))
    run_state_machine_as_test(lambda: Fight(system), settings=settings(max_examples=examples, stateful_step_count=40))
