import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.game import Game
from rules.core.log import narrate
from rules.core.timeline import Step
from rules.core.turns import TurnBegan
from rules.registry import SYSTEMS, load_system
from saves.codec import codec_for
from saves.examples import finished_fight, read_script
from saves.file_format import lay_out, read_document
from saves.load import replay
from tests.monkey import Monkey
from tests.support import Table
from tracker.replay.screen import ReplayScreen
from tracker.ui.stack import ScreenStack
from tracker.views.frames import Frames
from tracker.views.overview import Survey
from tracker.wiring import screen_for


def through_a_file(game):
    records = map(codec_for(game.system).write_record, game.timeline.records)
    return replay(read_document(None, lay_out(game.system.name, game.seed, records)))


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=5)
@given(seed=st.integers(0, 2**32))
def test_the_state_at_every_step_is_the_state_that_was_live(system, seed):
    game, chance = Game(load_system(system), seed), random.Random(seed)
    monkey = Monkey(game, chance)
    # By the step's own identity, so that what was undone or amended away does not stand in for what replaced it.
    live = {}

    def give(command):
        if monkey.give(game.run, command) and isinstance(step := game.timeline.records[-1], Step):
            live[id(step)] = game.state

    for command in read_script(system)[1]:
        give(command)
    for _ in range(120):
        command = chance.choice([monkey.command(), monkey.offered(), "auto", "auto", "undo", "redo"])
        if "auto all" not in command and "solo" not in command:
            give(command)
    # An amendment decides every later step again, and may leave few as they were.
    for number in range(6):
        give(f"pc Latecomer{number}")
    replayed = ReplayScreen(ScreenStack(), screen_for, through_a_file(game), "fight")
    steps = [(number, step) for number, step in enumerate(game.timeline.steps, 1) if id(step) in live]
    assert len(steps) > 5
    for number, step in chance.sample(steps, len(steps)):
        replayed.go_to(replayed.reel.end_of(number))
        assert replayed.state == live[id(step)]


def test_after_an_amendment_it_shows_the_fight_as_it_should_have_gone():
    script = "pc Aria hp=40 ac=15 init=20\nadd ogre init=5\nstart\ndamage Ogre {}\nnext\nattack Aria @ 12 3 4"
    amended, right = Table("londolon", script.format(21) + "\namend 4 damage Ogre 12"), Table("londolon")
    reel = Frames(through_a_file(amended.game).timeline)
    for index, command in enumerate(script.format(12).splitlines()):
        right.run(command)
        assert reel.after(index) == right.game.state


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_long_automatic_step_is_shown_turn_by_turn(system):
    timeline = finished_fight(system)[1].timeline
    reel = Frames(timeline)
    turns = [index for index, frame in enumerate(reel.frames) if frame.part < frame.parts]
    assert len(turns) > 10
    for index in turns:
        assert sum(isinstance(event, TurnBegan) for event in reel.frames[index].events) == 1
    whole = [line for _, step, before in timeline.walk() for line in narrate(before, step.events)]
    assert [line for index in range(len(reel)) for line in reel.lines(index)] == whole


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_bundled_fight_is_fought_to_its_end(system):
    game = finished_fight(system)[1]
    survey = Survey(game.system, Frames(game.timeline))
    (fight,) = survey.fights
    party, foes = survey.strengths[fight.ended]
    assert (party > 0, foes, len(fight.rounds) > 1) == (True, 0, True)


def survey_of(script):
    game = Table("londolon", script).game
    return Survey(game.system, Frames(game.timeline))


def test_a_sides_health_goes_by_hit_points_and_clearing_the_dead_does_not_raise_it():
    survey = survey_of("pc Aria\nadd Big hp=30\nadd Small hp=10\nadd Late hp=99 group=x\nstart\ndamage C 10\nremove C")
    assert survey.strengths == [(1, None), *[(1, 1)] * 4, (1, 0.75), (1, 0.75)]
    assert [(fall.frame, fall.name) for fall in survey.fights[0].falls] == [(5, "Small")]


def test_a_blow_that_is_taken_back_is_no_fall():
    script = "pc Ann hp=3 ac=12 caster=int level=1 slots=2 init=1\nadd goblin init=9\nstart\nattack Ann @ 9 6"
    assert len(survey_of(script).fights[0].falls) == 1
    assert survey_of(script + "\nAnn: cast shield").fights[0].falls == []


def test_what_follows_a_fight_belongs_to_it_until_the_next_is_prepared():
    survey = survey_of("pc Aria\nadd goblin\nstart\nend\nnote loot\nadd ogre\nnote it waits\nstart\nnext")
    assert [(fight.number, fight.first, fight.last, fight.ended) for fight in survey.fights] == [
        (1, 0, 4, 3),
        (2, 5, 8, None),
    ]
