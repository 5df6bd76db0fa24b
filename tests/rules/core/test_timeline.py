from hypothesis import given
from hypothesis import strategies as st

from rules.core.errors import Refusal
from rules.core.timeline import CHECKPOINT_EVERY
from tests.support import Table


@given(st.lists(st.sampled_from(["undo", "undo", "redo", "next", "damage A 1"]), max_size=25))
def test_undo_and_redo_restore_each_state_across_a_checkpoint(commands):
    game = Table("londolon", "pc Ann hp=99\npc Bo\nstart").game
    states = [game.timeline.state_at(number) for number in range(4)]
    for command in ["next"] * (CHECKPOINT_EVERY - 4) + commands:
        try:
            game.run(command)
        except Refusal:
            continue
        if command not in ("undo", "redo"):
            states[len(game.timeline) :] = [game.state]
        assert game.state == states[len(game.timeline)]
    assert [before for _, _, before in game.timeline.walk()] == states[: len(game.timeline)]


def test_a_new_command_drops_the_redo():
    table = Table("londolon", "pc Ann\nundo\npc Bo")
    assert table.refusal("redo") == "There is nothing to redo"


def test_an_option_is_undone_like_anything_else():
    table = Table("londolon", "option players-roll=on")
    assert table.state["options"]["players-roll"] == "on"
    table.run("undo")
    assert table.state["options"]["players-roll"] == "off"
