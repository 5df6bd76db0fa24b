"""Bringing older saves up to the current format, one version at a time, as they are read."""

from collections.abc import Callable
from typing import Any

VERSION = 1

# MIGRATIONS[n] turns one record of version n, given the system's name, into version n + 1.
MIGRATIONS: dict[int, Callable[[str, Any], Any]] = {}


def migrate(system: str, record: Any, version: int) -> Any:
    for older in range(version, VERSION):
        record = MIGRATIONS[older](system, record)
    return record
