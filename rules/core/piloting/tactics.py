"""The first release's name for `rules.core.autopilot.tactics`."""

from rules.core.autopilot.tactics import Move, Tactics

__all__ = ["Move", "Tactics"]
