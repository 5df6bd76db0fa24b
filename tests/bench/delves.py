"""How often the autopilot wins a delve, at each difficulty.

python -m tests.bench.delves [SYSTEM...] [--delves N] [--only DIFFICULTY]
"""

import argparse
from collections import Counter
from statistics import fmean

from rules.core.autopilot.loop import sides_left
from rules.solo.quick_fight import DIFFICULTIES
from tests.bench.parties import party_game


def play_delve(game, command):
    """Take every default, and return the `delve` of the last state."""
    reply = game.run(command).result
    while reply["status"] == "going":
        if game.state.round and len(sides_left(game.system, game.state)) > 1:
            game.run("auto all")
        reply = game.run("onward").result
    return reply


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=("londolon", "orlandia", "hippogryph"))
    parser.add_argument("--delves", type=int, default=200, help="for each difficulty")
    parser.add_argument("--only", choices=DIFFICULTIES)
    arguments = parser.parse_args()
    for system in arguments.systems:
        for difficulty in [arguments.only] if arguments.only else DIFFICULTIES:
            wins, losses = {}, Counter()
            for number in range(arguments.delves):
                game = party_game(system, number)
                size, reply = len(game.state.present()), play_delve(game, f"delve {difficulty}")
                wins.setdefault(size, []).append(reply["status"] == "won")
                losses.update([reply["kind"]] * (reply["status"] == "lost"))
            by_size = ", ".join(f"{size}: {fmean(won):.0%}" for size, won in wins.items())
            share = sum(map(sum, wins.values())) / arguments.delves
            print(f"{system} {difficulty}: won {share:.0%} (by heroes, {by_size}); lost at {dict(losses)}", flush=True)


if __name__ == "__main__":
    main()
