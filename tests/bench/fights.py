"""Long saves for the benchmarks."""

from itertools import cycle, islice

from rules.core.game import Game
from rules.registry import load_system
from saves.codec import codec_for
from saves.file_format import lay_out

ONLY_TURNS = ("next",)
# Attacks, harm, healing and conditions, in which nobody dies.
MIXED = ("force attack A", "damage B 1d6 fire", "next", "heal A,B 9", "condition C shaken 2", "next")


def write_fight(path, *, goblins=12, steps=0, commands=MIXED):
    """Decide the steps in memory and write them at once, which is quicker than syncing each."""
    game = Game(load_system("londolon"), seed=1)
    for command in (f"add {goblins} goblin hp=500", "start", *islice(cycle(commands), steps)):
        game.run(command)
    records = map(codec_for(game.system).write_record, game.timeline.records)
    path.write_bytes(lay_out(game.system.name, game.seed, records))
    return path
