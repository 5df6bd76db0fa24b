"""Sharing as the fight screen has it: the count in the header, and proposals in a box that takes no key."""

from collections.abc import Sequence

from rules.core.encounter import AnyEncounter
from rules.core.errors import NotUnderstood, Refusal
from rules.core.odds.preview import Preview
from rules.core.text import listed, plural
from tracker.fight.screen import FightScreen
from tracker.panes.layout import Aside, Block
from tracker.share.addresses import Address
from tracker.share.forms import Values
from tracker.share.host import Host, Phone, Proposal
from tracker.share.server import Server
from tracker.ui.drawing import Row

_NAME = "share"
_WHILE_THE_GM_TYPES = 0.1
_MOST_PREVIEWED = 4


class SharePanel(Aside):
    """Making one starts the sharing."""

    def __init__(self, fight: FightScreen, address: Address) -> None:
        self.fight = fight
        self.connected: frozenset[Phone] = frozenset()
        self._previewed: tuple[Proposal, AnyEncounter, list[Row]] | None = None
        self.host = Host(fight.save, lambda: self.server.show(self.host.snapshot()), fight.report)
        try:
            self.server: Server = Server(address, self.host.snapshot(), fight.stack.post, self._receive, self._count)
        except Refusal:
            self.host.close()
            raise
        fight.asides[_NAME] = self
        self._count(self.connected)

    @staticmethod
    def of(fight: FightScreen) -> "SharePanel | None":
        return panel if isinstance(panel := fight.asides.get(_NAME), SharePanel) else None

    def stop(self) -> None:
        self.fight.asides.pop(_NAME).closed()
        self.fight.badge = ()

    def closed(self) -> None:
        self._release_all()
        self.host.close()
        self.server.stop()

    def change_link(self) -> None:
        self.server.change_token()
        self._release_all()

    def _release_all(self) -> None:
        for hero in list(self.host.holders):
            self.host.release(hero)

    def _count(self, connected: frozenset[Phone]) -> None:
        self.connected = connected
        if SharePanel.of(self.fight) is self:
            self.fight.badge = [(f"shared with {len(connected)}", "good"), (" · ", "dim")]

    def _receive(self, phone: Phone, values: Values) -> None:
        self.host.receive(phone, values)
        self.tick()

    @property
    def interval(self) -> float | None:
        return _WHILE_THE_GM_TYPES if self.host.trusted else None

    def tick(self) -> bool:
        """A trusted proposal still waits for a line that is being typed, whose meaning it could change."""
        if ready := bool(self.host.trusted) and self.fight.stack.screens[-1] is self.fight:
            self.host.let_through()
        return ready

    def decide(self, *, take: bool) -> None:
        """Take or drop the oldest proposal."""
        if not self.host.proposals:
            raise NotUnderstood("No player has proposed anything")
        proposal = self.host.proposals[0]
        if not take:
            self.host.drop(proposal)
        elif proposal.given_at is None:
            self.host.take(proposal, self.fight.send)
        else:
            self.fight.ask(proposal.order)

    def blocks(self) -> Sequence[Block]:
        if not self.host.proposals:
            return ()
        (first, *others), state, key_for = self.host.proposals, self.fight.game.state, self.fight.keymap.key_for
        question = first.order.question
        keys = [(key_for("take-proposal"), "accent"), (" answer  " if question else " take  ", "plain")]
        keys += [(key_for("drop-proposal"), "accent"), (" drop", "plain")]
        lines = [
            [(first.summary, "strong")],
            keys,
            *([[(question.prompt, "warn")]] if question else self._preview(first)),
        ]
        if others:
            lines.append([(f"Then {listed(state[each.hero].name for each in others)}", "dim")])
        return [Block(f"{state[first.hero].name} proposes", lines, urgent=True)]

    def _preview(self, proposal: Proposal) -> list[Row]:
        game = self.fight.game
        if self._previewed is None or self._previewed[0] is not proposal or self._previewed[1] is not game.state:
            try:
                preview = Preview(game, proposal.order.text)
                preview.work()
                rows: list[Row] = [[(line, "good")] for line in preview.lines[:_MOST_PREVIEWED]]
                if (more := len(preview.lines) - _MOST_PREVIEWED) > 0:
                    rows.append([(f"and {plural(more, 'line')} more", "dim")])
            except Refusal as refusal:
                rows = [[(f"✗ {refusal}", "warn")]]
            self._previewed = proposal, game.state, rows
        return self._previewed[2]
