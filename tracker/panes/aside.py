"""A block of the fight screen that has a life of its own, such as the forecast."""

from collections.abc import Sequence

from tracker.panes.board import Block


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
