"""Textual apps to compare with. With no argument, one label. With a count, that many rows in stock widgets."""

import sys

from textual.app import App


class Counter(App):
    """Pressing `n` shows the next round."""

    round = 1

    def key_n(self):
        self.round += 1
        self.show()

    def on_mount(self):
        self.show()


def bare():
    from textual.widgets import Static

    class Bare(Counter):
        def compose(self):
            yield Static()

        def show(self):
            self.query_one(Static).update(f"Round {self.round}")

    return Bare()


def stock(combatants):
    from textual.containers import Horizontal
    from textual.widgets import DataTable, Footer, Input, RichLog, Static

    class Stock(Counter):
        CSS = "Horizontal > * { width: 1fr }"

        def compose(self):
            self.heading, self.order, self.sheet, self.history = Static(), DataTable(), Static(), RichLog()
            self.order.add_columns("Up", "Initiative", "Name", "HP", "AC")
            yield from (self.heading, Horizontal(self.order, self.sheet, self.history), Input(), Footer())

        def show(self):
            up = self.round % combatants
            self.heading.update(f"Round {self.round}")
            self.order.clear().add_rows(("*" * (n == up), n, f"Orc {n}", self.round, 13) for n in range(combatants))
            self.sheet.update("\n".join(f"Orc {up}, line {line}" for line in range(20)))
            self.history.write(f"Orc {up} is up")

    return Stock()


if __name__ == "__main__":
    (stock(int(sys.argv[1])) if sys.argv[1:] else bare()).run()
