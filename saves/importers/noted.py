"""A remark on how something was read."""

from attrs import frozen

from saves.importers.imported import Skipped


@frozen
class Noted(Skipped):
    """It travels with what was skipped, but no creature was lost."""
