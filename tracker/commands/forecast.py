"""`affray forecast`: the party's chance from a save, with progress on a terminal."""

import json
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import closing

from rules.core.views import bar
from rules.solo.forecast import Tally, fight_numbers, require_forecast
from saves.by_name import find_save
from saves.load import load_game
from tracker.forecast import text
from tracker.forecast.pool import USUAL_JOBS, Pool
from tracker.forecast.worker import pack

_MOST = 1_000_000_000
_BAR_WIDTH = 20
_PROGRESS_WIDTH = 72


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text[:12]) <= _MOST):
        raise ArgumentTypeError(f"give a whole number from 1 to {_MOST:,}")
    return int(text)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "save", type=find_save, metavar="SAVE", help="a save, which is only read and may be open elsewhere"
    )
    parser.add_argument("--fights", type=_count, default=1000, metavar="N", help="how many to play (default: 1000)")
    parser.add_argument("--seed", type=int, metavar="N", help="the dice (default: the save's own seed)")
    parser.add_argument("--jobs", type=_count, default=USUAL_JOBS, metavar="N", help="cores (default: %(default)s)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def main(arguments: Namespace) -> int:
    game = load_game(arguments.save)
    require_forecast(game.system, game.state)
    moment = pack(game, game.seed if arguments.seed is None else arguments.seed)
    with closing(_deaf_crew(min(arguments.jobs, arguments.fights))) as pool:
        tally = _follow(pool.forecast(moment, arguments.fights), arguments.fights)
    found = game.system, game.state, tally
    print(json.dumps(text.as_data(*found)) if arguments.json else text.as_text(*found))
    return 0


def _deaf_crew(jobs: int) -> Pool:
    """Ctrl+C goes to the whole group. Workers inherit this deafness, so that none prints a traceback as it starts."""
    hearing = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return Pool(jobs, helping=True)
    finally:
        signal.signal(signal.SIGINT, hearing)


def _follow(tallies: Iterator[Tally], fights: int) -> Tally:
    """The last tally. On a terminal, those before it show on one line, which is left there after Ctrl+C."""
    watched = sys.stderr.isatty()
    try:
        for tally in tallies:
            if watched and tally.fights:
                done = f"{bar(tally.played / len(fight_numbers(fights)), _BAR_WIDTH)} {tally.fights:,}/{fights:,}"
                _overwrite(f"{done}  party wins {text.chance_and_margin(tally)}")
    except BaseException:
        print(end="\n" * watched, file=sys.stderr)
        raise
    if watched:
        _overwrite("")
    return tally


def _overwrite(line: str) -> None:
    print(f"\r{line:{_PROGRESS_WIDTH}}\r{line}", end="", file=sys.stderr, flush=True)
