"""Four guards against four goblins on the autopilot, beside the same fight with attack rolls and nothing else.

To use another baseline, give the path of a file whose `fight(roll)` plays one fight.
"""

import random
import runpy
import sys
import time

from rules.core.game import Game
from rules.registry import load_system
from rules.solo.simulation import play_out
from tests.bench.figures import Ratio, report

TARGET = 25
_BATCHES = 20
_FIGHTS = 50

# Hit points, armour class, attack bonus, damage bonus and Dexterity modifier.
_GUARD, _GOBLIN = (11, 16, 3, 1, 1), (7, 15, 4, 2, 2)


def bare_fight(roll):
    """Everyone strikes the weakest enemy, in plain lists. True if the guards win."""
    kinds = [_GUARD] * 4 + [_GOBLIN] * 4
    hp = [kind[0] for kind in kinds]
    guards, goblins = [0, 1, 2, 3], [4, 5, 6, 7]
    order = sorted(range(8), key=lambda who: roll(1, 20) + kinds[who][4], reverse=True)
    while guards and goblins:
        for who in order:
            enemies = goblins if who < 4 else guards
            if hp[who] > 0 and enemies:
                target = min((enemy for enemy in enemies if hp[enemy] > 0), key=lambda enemy: hp[enemy])
                face = roll(1, 20)
                if face + kinds[who][2] >= kinds[target][1]:
                    hp[target] -= kinds[who][3] + sum(roll(1, 6) for _ in range(1 + (face == 20)))
                    if hp[target] <= 0:
                        enemies.remove(target)
    return bool(guards)


def _microseconds_each(play, count):
    began = time.process_time()
    for number in range(count):
        play(number)
    return (time.process_time() - began) / count * 1e6


def measure(baseline=None):
    """CPU time for a fight. The two take turns in short batches, so that a busy machine slows both alike."""
    game = Game(load_system("londolon"))
    game.run("add 4 guard side=party")
    game.run("add 4 goblin")
    bare = runpy.run_path(baseline)["fight"] if baseline else bare_fight
    roll = random.Random(1).randint
    ours = theirs = 0
    for batch in range(_BATCHES):
        ours += _microseconds_each(lambda n, batch=batch: play_out(game.system, game.state, f"{batch}:{n}"), _FIGHTS)
        theirs += _microseconds_each(lambda n: bare(roll), _FIGHTS * 10)
    yield Ratio("Simulated fight / bare attack rolls", ours / _BATCHES, theirs / _BATCHES, TARGET, "µs")


if __name__ == "__main__":
    sys.exit(report(measure(*sys.argv[1:2])))
