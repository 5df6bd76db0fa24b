"""Bringing older saves up to the current format, one version at a time, as they are read."""

from collections.abc import Callable
from typing import Any

VERSION = 2

# MIGRATIONS[n] turns one record of version n, given the system's name, into version n + 1.
MIGRATIONS: dict[int, Callable[[str, Any], Any]] = {
    # Version 2 only adds events and fields. `System.upgrades` fills in those that need more than a default.
    1: lambda system, record: record,
}


def migrate(system: str, record: Any, version: int) -> Any:
    for older in range(version, VERSION):
        record = MIGRATIONS[older](system, record)
    return record
