"""Arranging the panes: two columns over the log, the log in the second column, or three columns."""

from collections.abc import Sequence

from attrs import frozen

from rules.core.encounter import AnyEncounter, Id
from rules.core.system import AnySystem
from rules.core.text import listed
from rules.core.views import Offer
from tracker.panes import combatant, field, initiative, log
from tracker.panes.budget import BudgetPane
from tracker.ui.bars import key_name
from tracker.ui.drawing import Row, beside, blank, box, flow, inside, wrap_all
from tracker.views.field import field_view
from tracker.views.folding import gathered
from tracker.views.log import Log

LOG_BESIDE_FROM = 130
THREE_COLUMNS_FROM = 180
_LEAST_BOX = 3
_LEAST_FOR_A_CROWD = 10


@frozen
class Block:
    """A titled box beside the main panes."""

    title: str
    lines: Sequence[Row]
    urgent: bool = False


@frozen(kw_only=True)
class PaneLayout:
    """One moment of a fight, ready to draw. The fight screen and replay both show this."""

    system: AnySystem
    state: AnyEncounter
    log_view: Log
    step: int
    selected: Sequence[Id] = ()
    # On a narrow screen, blocks may otherwise crowd the sheet out.
    keeps_sheet: bool = False
    page: int = 0
    # The keys that turn the sheet's pages.
    page_keys: tuple[str, str] = ("←", "→")
    offers: Sequence[Offer] = ()
    extras: Sequence[Block] = ()
    budget_foot: str = ""
    log_foot: str = ""
    log_scroll: log.Scroll | None = None

    def draw(self, width: int, height: int) -> list[Row]:
        strip = field.draw(field_view(self.state), width, height)
        return [*strip, *self._panes(width, height - len(strip))]

    def _panes(self, width: int, height: int) -> list[Row]:
        if width >= THREE_COLUMNS_FROM:
            return self._widest(width, height)
        return self._wide(width, height) if width >= LOG_BESIDE_FROM else self._narrow(width, height)

    def _wide(self, width: int, height: int) -> list[Row]:
        left, upper = width * 45 // 100, height * 55 // 100
        spare = height - initiative.wanted_height(self.state) - BudgetPane(self.system, self.state, left).least_height
        blocks = self._blocks(left, max(spare, height // 2))
        return beside(
            [*self._order_and_budget(left, height - len(blocks)), *blocks],
            [*self._sheet(width - left, upper), *self._log(width - left, height - upper)],
        )

    def _widest(self, width: int, height: int) -> list[Row]:
        left, right = min(64, width * 33 // 100), min(60, width * 29 // 100)
        upper = height - max(_LEAST_BOX, height * 35 // 100)
        budget = BudgetPane(self.system, self.state, right)
        blocks = self._blocks(right, upper - min(budget.least_height, upper // 2))
        side = [*budget.draw(upper - len(blocks), self.budget_foot), *blocks]
        return beside(
            self._order(left, height),
            [*beside(self._sheet(width - left - right, upper), side), *self._log(width - left, height - upper)],
        )

    def _narrow(self, width: int, height: int) -> list[Row]:
        left = width // 2 if width < 100 else width * 46 // 100
        log_height = max(_LEAST_BOX, height * 3 // 10)
        upper = height - log_height
        budget = BudgetPane(self.system, self.state, width - left)
        if upper < _LEAST_FOR_A_CROWD or initiative.height_on_stage(self.state) <= upper - budget.least_height:
            columns = self._order_and_budget(left, upper), self._sheet_and_blocks(width - left, upper)
        else:
            # A crowd has the whole column, and the budget moves over, keeping only what is left to spend.
            spending = budget.draw(budget.barest_height, self.budget_foot)
            columns = (
                self._order(left, upper),
                [*self._sheet_and_blocks(width - left, upper - len(spending)), *spending],
            )
        return [*beside(*columns), *self._log(width, log_height)]

    def _sheet_and_blocks(self, width: int, height: int) -> list[Row]:
        blocks = self._blocks(width, height // 2 if self.keeps_sheet else height)
        # Too few rows for a sheet are better spent on nothing.
        if height - len(blocks) < _LEAST_BOX:
            return [*self._blocks(width, height, fill=True), *blank(width, height)][:height]
        return [*self._sheet(width, height - len(blocks)), *blocks]

    def _order(self, width: int, height: int) -> list[Row]:
        return initiative.InitiativePane(self.system, self.state, self.selected, width).draw(height)

    def _order_and_budget(self, width: int, height: int) -> list[Row]:
        budget = BudgetPane(self.system, self.state, width)
        spare = height - initiative.wanted_height(self.state)
        budget_height = max(min(budget.least_height, height // 2), min(spare, max(budget.wanted_height, height // 3)))
        return [
            *self._order(width, height - budget_height),
            *budget.draw(budget_height, self.budget_foot),
        ]

    def _sheet(self, width: int, height: int) -> list[Row]:
        shown = self.state[self.selected[-1]] if self.selected else None
        rows = combatant.sheet_rows(self.system, self.state, shown, width)
        return combatant.draw(shown, rows, self.page, self.page_keys, width, height)

    def _log(self, width: int, height: int) -> list[Row]:
        return log.draw(self.log_view, self.step, width, height, self.log_foot, self.log_scroll)

    def _blocks(self, width: int, most: int, *, fill: bool = False) -> list[Row]:
        """Urgent blocks take what they need first, but every block keeps at least one row."""
        blocks = sorted(self._with_offers(width), key=lambda block: not block.urgent)[: most // _LEAST_BOX]
        rows: list[Row] = []
        for index, block in enumerate(blocks, 1):
            lines = wrap_all(block.lines, inside(width))
            room = most - len(rows) - _LEAST_BOX * (len(blocks) - index)
            height = room if fill and index == len(blocks) else min(room, len(lines) + 2)
            foot = f"{len(lines) + 2 - height} more" if len(lines) + 2 > height else ""
            rows += box(block.title, lines, width, height, foot=foot, lit=block.urgent)
        return rows

    def _notes(self) -> list[Block]:
        """The GM's notes on whoever is up, or may act along with them."""
        state = self.state
        up = self.system.fellows(state) or ([] if state.active is None else [state[state.active]])
        noted = gathered((one.note, one) for one in up if one.note)
        lines = [[(f"{listed(one.name for one in some)}: ", "dim"), (some[0].note, "strong")] for some in noted]
        return [Block("Note", lines)] if lines else []

    def _with_offers(self, width: int) -> list[Block]:
        """The offers go under the urgent panel that they answer, or else in a box of their own."""
        blocks = [
            *(Block(each.title, each.lines, each.urgent) for each in self.system.panels(self.state)),
            *self._notes(),
            *self.extras,
        ]
        offers = ([(f"{key_name(offer.key)} ", "accent"), (offer.label, "plain")] for offer in self.offers)
        keys = flow(offers, inside(width))
        for index, block in enumerate(blocks):
            if block.urgent:
                blocks[index] = Block(block.title, [*block.lines, *keys], urgent=True)
                return blocks
        return [Block("Now", keys, urgent=True), *blocks] if keys else blocks


class Aside:
    """`interval`, `tick` and `closed` mean what they do on a `Screen`."""

    @property
    def interval(self) -> float | None:
        return None

    def tick(self) -> bool:
        return False

    def blocks(self) -> Sequence[Block]:
        raise NotImplementedError

    def closed(self) -> None:
        pass
