"""The live forecast. A thread of its own deals with the workers, so that no key ever waits for them."""

from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from queue import SimpleQueue
from threading import Thread

from attrs import define, field

from rules.core.encounter import AnyEncounter
from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.odds.verb import percent
from rules.core.views import NO_BREAK, bar
from rules.solo.forecast import Tally, chances_to_fall, fight_numbers, left_out, require_forecast
from tracker.forecast.pool import USUAL_JOBS, Pool
from tracker.forecast.text import chance_and_margin, likely_rounds, tactics_range
from tracker.forecast.worker import pack
from tracker.panes.layout import Aside, Block
from tracker.ui.bugs import log_bug
from tracker.ui.drawing import Piece, Row

FIGHTS = 2000
_INTERVAL = 0.1
# Fewer than this say nothing, and would only make the figures jump.
_FEWEST_SHOWN = 10
_BAR_WIDTH = 12
_MOST_NAMED = 3


@define
class _Run:
    """The forecast for one moment. The thread writes `tally` and `fault`, and the screen reads them."""

    state: AnyEncounter
    moment: bytes = b""
    tally: Tally = field(factory=Tally)
    fault: str = ""
    left_out: tuple[str, ...] = ()

    @property
    def is_complete(self) -> bool:
        return self.tally.played == len(fight_numbers(FIGHTS))


class ForecastPanel(Aside):
    def __init__(self, game: Game) -> None:
        self._game = game
        # None tells the thread to leave.
        self._runs: SimpleQueue[_Run | None] = SimpleQueue()
        self._run: _Run | None = None
        # What is on show: the last moment's figures stay, dimmed, until the new ones are worth reading.
        self._shown = _Run(game.state)
        Thread(target=self._supervise, daemon=True).start()

    @property
    def interval(self) -> float | None:
        finished = self._shown.fault or self._shown.is_complete
        return None if finished and self._shown.state is self._game.state else _INTERVAL

    def tick(self) -> bool:
        if self._run is None or self._run.state is not self._game.state:
            self._run = self._begin()
        latest = _Run(self._run.state, tally=self._run.tally, fault=self._run.fault, left_out=self._run.left_out)
        worth_showing = latest.fault or latest.tally.fights >= _FEWEST_SHOWN
        if not worth_showing or (latest.state is self._shown.state and latest == self._shown):
            return False
        self._shown = latest
        return True

    def _begin(self) -> _Run:
        run = _Run(self._game.state)
        try:
            require_forecast(self._game.system, run.state)
            run.moment = pack(self._game, self._game.seed)
            run.left_out = tuple(dict.fromkeys(chain(*left_out(self._game.system, run.state).values())))
        except Exception as error:
            run.fault = _explain(error)
        self._runs.put(run)
        return run

    def closed(self) -> None:
        self._runs.put(None)

    def _supervise(self) -> None:
        """A crew is started when there is first something to play, and again if one has failed."""
        run = self._runs.get()
        while run:
            try:
                if not run.fault:
                    # One core is left for the screen.
                    with closing(Pool(max(1, USUAL_JOBS - 1), helping=False)) as pool:
                        while run:
                            self._play(pool, run)
                            run = self._runs.get()
                    return
            except Exception as error:
                if run:
                    run.fault = _explain(error)
            run = self._runs.get()

    def _play(self, pool: Pool, run: _Run) -> None:
        for tally in () if run.fault else pool.forecast(run.moment, FIGHTS):
            run.tally = tally
            if not self._runs.empty():
                return

    def blocks(self) -> Sequence[Block]:
        return [self._block()]

    def _block(self) -> Block:
        shown = self._shown
        if shown.fault:
            return Block("Forecast", [[(shown.fault, "warn")]])
        if not shown.tally.fights:
            return Block("Forecast", [[("Playing the fight out…", "dim")]])
        lines = [*_lines(shown.state, shown.tally), *_omissions(shown.left_out)]
        if shown.state is not self._game.state:
            return Block("Forecast · starting again…", [[(text, "dim") for text, _ in line] for line in lines])
        return Block(f"Forecast · {shown.tally.fights:,} fights{'…' * (not shown.is_complete)}", lines)


def _explain(error: Exception) -> str:
    return str(error) if isinstance(error, Refusal) else log_bug(error)


def _tone(chance_of_the_worst: float) -> str:
    return "bad" if chance_of_the_worst >= 0.5 else "warn" if chance_of_the_worst >= 0.15 else "good"


def _lines(state: AnyEncounter, tally: Tally) -> Sequence[Row]:
    tone, filled = _tone(1 - tally.chance), bar(tally.chance, _BAR_WIDTH).count("█")
    wins = [
        ("Party wins ", "plain"),
        (f"{chance_and_margin(tally):9} ", "strong"),
        ("━" * filled, tone),
        ("─" * (_BAR_WIDTH - filled), "border"),
    ]
    ends = [(f"Ends in {likely_rounds(tally)}", "plain")]
    if tally.stalemates:
        ends.append((f", or never: {percent(tally.stalemates / tally.fights)}", "dim"))
    falls: list[Piece] = []
    for name, chance in sorted(chances_to_fall(state, tally).items(), key=lambda fall: -fall[1]):
        falls += [(" · " if falls else "Falls: ", "dim"), (name + NO_BREAK, "plain"), (percent(chance), _tone(chance))]
    tactics = [("By tactics ", "dim"), (spread, "plain")] if (spread := tactics_range(tally)) else []
    return [line for line in (wins, tactics, ends, falls) if line]


def _omissions(names: Sequence[str]) -> Sequence[Row]:
    more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    return [[(f"Left out: {', '.join(names[:_MOST_NAMED])}{more}", "dim")]] if names else []
