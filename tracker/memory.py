"""Tuning Python's garbage collector for a process of ours."""

import gc


def collect_seldom() -> None:
    """Nearly all that start-up and fights allocate is kept or freed at once, so frequent searches are wasted."""
    gc.set_threshold(100_000)
