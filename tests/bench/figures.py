"""What a benchmark measures, and how it is printed."""

from attrs import frozen


@frozen
class Ratio:
    """Our figure over a baseline's from the same run. It must be at most `target`, or else `at_least` that."""

    name: str
    ours: float
    baseline: float
    target: float
    unit: str = "ms"
    at_least: bool = False

    @property
    def holds(self):
        ratio = self.ours / self.baseline
        return ratio >= self.target if self.at_least else ratio <= self.target

    def __str__(self):
        figures = f"{self.ours:10,.1f} /{self.baseline:10,.1f} {self.unit:9}= {self.ours / self.baseline:5.2f}"
        target = f"{'>=' if self.at_least else '<='} {self.target:g}"
        return f"{self.name:52}{figures}  {target:8}{'' if self.holds else 'MISSED'}".rstrip()


def report(ratios):
    """Print each ratio as it is measured, and return an exit status."""
    missed = False
    for ratio in ratios:
        print(ratio, flush=True)
        missed |= not ratio.holds
    return int(missed)
