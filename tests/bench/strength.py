"""Fits each system's `edge`, `doubt` and `luck`, and shows how well `solo` keeps to its difficulties.

python -m tests.bench.strength [SYSTEM...] [--bands N]
"""

import argparse
from itertools import product
from math import log, sqrt
from statistics import NormalDist, fmean

from rules.core import roster
from rules.core.library import transfer
from rules.registry import SYSTEMS
from rules.solo.forecast import play_fights
from rules.solo.quick_fight import DIFFICULTIES
from rules.solo.random_foes import Draw, roaming
from rules.solo.strength import Scales
from tests.bench.parties import party_game

FIGHTS = 12


def trials(name, bands):
    """For each band: the difficulty, the party's size, the balance on paper and the fights won."""
    for number in range(bands):
        game, difficulty = party_game(name, number), list(DIFFICULTIES)[(number // 3 + number // 12) % 4]
        system, state = game.system, game.state
        scales = Scales(system, state, state.present())
        draw = Draw(system, scales, NormalDist().inv_cdf(DIFFICULTIES[difficulty]))
        foes = draw.of_one_kind(roaming(system, state, str(number)))
        stage = transfer.offstage(system, state)
        roster.enlist(stage, foes)
        yield difficulty, len(scales.party), scales.weigh(foes), play_fights(system, stage.state, 1, range(FIGHTS)).wins


def fit(results):
    def surprise(edge, doubt, luck):
        total = 0
        for _, _, (lead, _, swing), wins in results:
            chance = 0.002 + 0.996 * NormalDist().cdf((lead + edge) / sqrt(doubt + luck * swing))
            total -= wins * log(chance) + (FIGHTS - wins) * log(1 - chance)
        return total

    edges, doubts = [each / 50 for each in range(-20, 21)], (0.005, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15)
    return min(product(edges, doubts, (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.45)), key=lambda each: surprise(*each))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=SYSTEMS)
    parser.add_argument("--bands", type=int, default=96)
    arguments = parser.parse_args()
    for name in arguments.systems:
        results = list(trials(name, arguments.bands))
        won = {each: fmean(row[3] / FIGHTS for row in results if row[0] == each) for each in DIFFICULTIES}
        print(f"{name}: won", ", ".join(f"{each} {share:.0%}" for each, share in won.items()))
        for size in sorted({row[1] for row in results}):
            misses = [row[3] / FIGHTS - DIFFICULTIES[row[0]] for row in results if row[1] == size]
            print(f"  party of {size}: {fmean(misses):+.0%} on average, {fmean(map(abs, misses)):.0%} either way")
        print("  best edge, doubt and luck:", fit(results))


if __name__ == "__main__":
    main()
