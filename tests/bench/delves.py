"""How often the autopilot wins a delve, at each difficulty.

python -m tests.bench.delves [SYSTEM...] [--delves N] [--only DIFFICULTY]
"""

import argparse
from collections import defaultdict
from statistics import fmean

from rules.core.autopilot.loop import sides_left
from rules.solo.quick_fight import DIFFICULTIES
from tests.bench.parties import party_game, party_of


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
            wins = defaultdict(list)
            for number in range(arguments.delves):
                won = play_delve(party_game(system, number), f"delve {difficulty}")["status"] == "won"
                size, level = party_of(number)
                for group in ("all", f"{size} heroes", f"level {level}"):
                    wins[group].append(won)
            shares = ", ".join(f"{group} {fmean(won):.0%}" for group, won in sorted(wins.items()))
            print(f"{system}, {difficulty}: {shares}", flush=True)


if __name__ == "__main__":
    main()
