"""The systems that Affray knows: its own, and plug-ins. Each is imported only when a fight needs it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from rules.core import builtin, solo_rules
from rules.core.errors import NotUnderstood
from rules.core.system import AnySystem, System
from rules.core.text import clean, either, shorten
from rules.solo import oracle, quick_fight
from rules.solo.delve import events as delve_events
from rules.solo.delve import verbs as delve_verbs

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

# The built-in systems. `all_systems` adds the plug-ins.
SYSTEMS = {
    "londolon": "A d20 game built on the fifth-edition SRD",
    "orlandia": "House rules for Castles & Crusades",
    "hippogryph": "A d20 story game in the line of Fate",
    "basic": "Initiative, hit points and attacks, for any game",
}
DEFAULT_SYSTEM = next(iter(SYSTEMS))
ENTRY_POINT_GROUP = "affray.systems"
_ADD_ONS = (*builtin.MODULES, quick_fight, oracle, delve_verbs, delve_events, solo_rules)


@cache
def plug_ins() -> Mapping[str, "EntryPoint"]:
    """The installed ones, by name. Looking is slow beside opening a save, so try `SYSTEMS` first."""
    from importlib.metadata import entry_points

    found = {each.name.lower(): each for each in entry_points(group=ENTRY_POINT_GROUP)}
    return {name: found[name] for name in sorted(found) if name not in SYSTEMS}


def all_systems() -> dict[str, str]:
    """Each system's name and description. A plug-in's is its package's, so that none need be imported."""
    about = {name: each.dist and each.dist.metadata.json.get("summary") for name, each in plug_ins().items()}
    return SYSTEMS | {name: str(summary or "A plug-in") for name, summary in about.items()}


def is_system(name: str) -> bool:
    return name in SYSTEMS or name in plug_ins()


def require_system(name: str) -> None:
    if not is_system(name):
        raise NotUnderstood(
            f'There is no system "{shorten(name)}": install its plug-in, or choose {either(all_systems())}'
        )


@cache
def load_system(name: str) -> AnySystem:
    require_system(name)
    if name not in SYSTEMS:
        return _load_plug_in(name)
    system_type: type[AnySystem] = import_module(f"rules.{name}.system").SYSTEM
    return system_type(add_ons=_ADD_ONS)


def _load_plug_in(name: str) -> AnySystem:
    entry = plug_ins()[name]
    try:
        system_type = entry.load()
        if not (isinstance(system_type, type) and issubclass(system_type, System)):
            raise TypeError("it is not a subclass of affray.System")
        system: AnySystem = system_type(add_ons=_ADD_ONS)
        # Saves and libraries are filed under this, so a variant that kept its parent's would write to the parent's.
        if system.name != name:
            raise ValueError(f'its name must be "{name}", and is "{system.name}"')
        # These are gathered on first use. A fault in them must show now, and not in the middle of a fight.
        _ = system.events, [verb.parameters for verb in system.verbs.values()]
    # Someone else's code can fail in any way.
    except (Exception, SystemExit) as error:
        why = shorten(clean(f"{type(error).__name__}: {error}"), 200)
        raise NotUnderstood(f'The plug-in "{name}" ({entry.value}) failed to load. {why}') from error
    return system


def working_systems() -> Iterator[AnySystem]:
    """Every system that loads, the built-in ones first. Each is loaded only if the caller gets as far."""
    yield from map(load_system, SYSTEMS)
    for name in plug_ins():
        with suppress(NotUnderstood):
            yield load_system(name)
