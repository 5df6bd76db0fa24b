"""Give random commands and keys in every system, and check the invariants after each. It exits 1 if one breaks.

python -m tests.bench.fuzz [SYSTEM...] [--inputs N] [--seed N]
"""

import argparse
import sys
import tempfile
import traceback
from collections import Counter
from itertools import count
from pathlib import Path

from rules.registry import SYSTEMS
from tests.trial import Trial, sandbox

_INPUTS_TO_A_GAME = 250


def play(system, seed, inputs):
    """The finished trial, and whether all was well."""
    with tempfile.TemporaryDirectory() as scratch, sandbox(folder := Path(scratch)):
        trial = Trial(folder, system, seed)
        try:
            trial.play(inputs)
        except Exception:
            print(f"\n{system} --seed {seed}, input {trial.given.total()}: {trial.latest}")
            print(traceback.format_exc(-4), *(log.read_text("utf-8")[-900:] for log in folder.glob("*/errors.log")))
            return trial, False
    return trial, True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=list(SYSTEMS))
    parser.add_argument("--inputs", type=int, default=100_000, help="in all; Ctrl+C stops sooner")
    parser.add_argument("--seed", type=int, default=0, help="of the first game in each system")
    arguments = parser.parse_args()
    given, accepted, events, sound = Counter(), Counter(), Counter(), []
    games = ((system, seed) for seed in count(arguments.seed) for system in arguments.systems)
    try:
        while (left := arguments.inputs - given.total()) > 0:
            trial, well = play(*next(games), min(_INPUTS_TO_A_GAME, left))
            given, accepted, events = given + trial.given, accepted + trial.accepted, events + trial.events
            sound.append(well)
            print(f"\r{given.total():,} of {arguments.inputs:,}", end="", file=sys.stderr)
    except KeyboardInterrupt:
        pass
    print(f"\n{'Area':<20}{'Given':>8}{'Accepted':>10}")
    for area, number in given.most_common():
        print(f"{area:<20}{number:>8,}{accepted[area]:>10,}")
    print("A key counts as accepted if it took a step. Events saved:")
    print(", ".join(f"{tag} {number:,}" for tag, number in sorted(events.items())))
    print(
        f"{given.total():,} commands and keys in {len(sound)} games, of which {sound.count(False)} broke an invariant"
    )
    return not all(sound)


if __name__ == "__main__":
    sys.exit(main())
