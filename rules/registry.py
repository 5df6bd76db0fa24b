"""The systems that Affray knows. Each is imported only when a fight needs it."""

from functools import cache
from importlib import import_module

from rules.core import builtin
from rules.core.errors import NotUnderstood
from rules.core.system import AnySystem
from rules.core.text import either
from rules.solo import oracle, quick_fight

SYSTEMS = {
    "londolon": "A d20 game built on the fifth-edition SRD",
    "orlandia": "House rules for Castles & Crusades",
    "hippogryph": "A d20 story game in the line of Fate",
}
DEFAULT_SYSTEM = next(iter(SYSTEMS))


@cache
def load_system(name: str) -> AnySystem:
    if name not in SYSTEMS:
        raise NotUnderstood(f'There is no system "{name}": choose {either(SYSTEMS)}')
    system_type: type[AnySystem] = import_module(f"rules.{name}.system").SYSTEM
    return system_type(add_ons=(*builtin.MODULES, quick_fight, oracle))
