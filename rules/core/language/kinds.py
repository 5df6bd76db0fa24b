"""The kinds of argument that a verb can take. Each knows how to read itself and what to suggest."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from attrs import define, field, frozen

from rules.core.dice import Dice, parse_dice
from rules.core.encounter import FOES, PARTY, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.language import names
from rules.core.text import MINUS_SIGNS, did_you_mean, either, fold, shorten

if TYPE_CHECKING:
    from rules.core.library.creature_store import CreatureStore
    from rules.core.system import AnySystem


LONGEST_NAME = 100
_WHOLE = re.compile(r"[+-]?\d{1,9}", re.ASCII)


@define
class Scope:
    """What the words of a command can refer to."""

    system: "AnySystem"
    state: AnyEncounter
    store: "CreatureStore"
    # Whoever was named before the colon, or else whoever is up.
    actor: Id | None = None
    # Whether several were named there.
    together: bool = False
    # Whom each name has meant so far. Filling it in beforehand pins names down, as amending needs.
    meant: dict[str, Id] = field(factory=dict)

    def one(self, text: str) -> Id:
        if text not in self.meant:
            self.meant[text] = names.find_one(self.state, text).id
        return self.meant[text]

    def several(self, text: str) -> tuple[Id, ...]:
        found: list[Id] = []
        whole = text in self.meant or names.exactly_named(self.state, text)
        if not whole and (everyone_there := names.find_occupants(self.state, text)):
            return everyone_there
        for part in [text] if whole else dict.fromkeys(part.strip() for part in text.split(",")):
            group = names.find_group(self.state, part)
            found += [self.one(part)] if group is None else [member.id for member in group]
        return tuple(dict.fromkeys(found))


@frozen
class Kind:
    # How usage lines show it, such as WHO.
    label: str
    read: Callable[[str, Scope], Any]
    suggest: Callable[[Scope], Iterable[str]] = lambda scope: ()
    # Whether several bare words may be read as one value, so that `Goblin 2` needs no quotes.
    joins: Callable[[str, Scope], bool] | None = None
    # In place of `read` for words without quotes, where that changes their meaning.
    read_bare: Callable[[str, Scope], Any] | None = None
    # Takes the rest of the line as typed, quotes and all.
    verbatim: bool = False
    # That rest is a command in its own right, and is completed as one.
    is_command: bool = False
    # Or it stops short of faces that end the line.
    leaves_faces: bool = False
    # Free text among flags: a bare word is more likely a slip than this.
    needs_quotes: bool = False
    # Straight after the argument before it, `force` is a value of this kind and not the GM's override.
    names_force: bool = False
    # After free text its key needs no equals sign, as in `Flour in eyes on F`.
    preposition: bool = False
    # In place of `suggest` where the values run to thousands: the best few for what has been typed.
    search: Callable[[str, Scope], Iterable[str]] | None = None
    # For quoted text with a language of its own: the word being typed at its end, and what that could become.
    complete: Callable[[str, Scope], tuple[str, list[str]]] | None = None


def always(text: str, scope: Scope) -> bool:
    return True


def read_whole(text: str, least: int | None = None, most: int | None = None) -> int:
    if not _WHOLE.fullmatch(digits := text.translate(MINUS_SIGNS).strip()):
        why = "is too large" if digits.isascii() and digits.lstrip("+-").isdigit() else "is not a whole number"
        raise NotUnderstood(f'"{shorten(text)}" {why}')
    number = int(digits)
    if least is not None and number < least:
        raise NotUnderstood(f"{number} is too low: the least is {least}")
    if most is not None and number > most:
        raise NotUnderstood(f"{number} is too high: the most is {most:,}")
    return number


def whole(least: int | None = None, most: int | None = None, label: str = "N") -> Kind:
    return Kind(label, lambda text, scope: read_whole(text, least, most))


def one_of(*words: str, label: str = "", aliases: Mapping[str, str] | None = None) -> Kind:
    """One of a fixed set of lower-case words."""
    meanings = {**(aliases or {}), **{word: word for word in words}}

    def read(text: str, scope: Scope) -> str:
        if fold(text) in meanings:
            return meanings[fold(text)]
        if near := did_you_mean(text, words):
            raise NotUnderstood(f'"{shorten(text)}" is not known here{near}')
        raise NotUnderstood(f'"{shorten(text)}" is not one of {either(words)}')

    return Kind(label or "|".join(words), read, lambda scope: words)


def list_of(kind: Kind) -> Kind:
    """Values parted by commas, read as a tuple. `none` or nothing is the empty one."""

    def read(text: str, scope: Scope) -> tuple[Any, ...]:
        return () if fold(text) in ("", "none") else tuple(kind.read(part.strip(), scope) for part in text.split(","))

    return Kind(f"{kind.label},…", read, kind.suggest)


def read_text(text: str, scope: Scope) -> str:
    if not text.strip():
        raise NotUnderstood("The text is empty")
    return text.strip()


def read_name(text: str, scope: Scope) -> str:
    if not text.strip():
        raise NotUnderstood("A name cannot be empty")
    if len(text) > LONGEST_NAME:
        raise NotUnderstood(f"The limit is {LONGEST_NAME} characters in a name")
    return " ".join(text.split())


def _everyone(scope: Scope) -> list[str]:
    return [combatant.name for combatant in scope.state.combatants.values()]


def _zones(scope: Scope) -> list[str]:
    return [zone.name for zone in scope.state.field.zones]


def _read_feet_or_zone(text: str, scope: Scope) -> int | str:
    return scope.state.field.find(text) if scope.state.field and any(map(str.isalpha, text)) else read_whole(text, 1)


def _for_actors(scope: Scope) -> Kind:
    return SEVERAL if scope.together else WHO


_SWITCH = one_of("yes", "no", aliases={"on": "yes", "true": "yes", "off": "no", "false": "no"})

WHO = Kind("WHO", lambda text, scope: scope.one(text), _everyone, joins=always)
ZONE = Kind("ZONE", lambda text, scope: scope.state.field.find(text), _zones, joins=always)
SEVERAL = Kind(
    "WHO", lambda text, scope: scope.several(text), lambda s: [*_everyone(s), PARTY, FOES, *_zones(s)], joins=always
)
FEET_OR_ZONE = Kind("FEET|ZONE", _read_feet_or_zone, _zones, joins=always)
# One target, or for several actors a list, which the system's `each_actor` deals out among them.
DEALT = Kind("WHO", lambda text, s: _for_actors(s).read(text, s), lambda s: _for_actors(s).suggest(s), joins=always)
NUMBER = whole()
COUNT = whole(0)
DICE = Kind("DICE", lambda text, scope: parse_dice(text), joins=always)
TEXT = Kind('"TEXT"', read_text)
NAME = Kind("NAME", read_name)
YES_NO = Kind("yes|no", lambda text, scope: _SWITCH.read(text, scope) == "yes", _SWITCH.suggest)
REST_OF_LINE = Kind("TEXT", read_text, verbatim=True)

# Annotations for handlers' parameters.
Who = Annotated[Id, WHO]
Dealt = Annotated[Id, DEALT]
Several = Annotated[tuple[Id, ...], SEVERAL]
Number = Annotated[int, NUMBER]
Count = Annotated[int, COUNT]
Amount = Annotated[Dice, DICE]
Text = Annotated[str, TEXT]
Name = Annotated[str, NAME]
ZoneName = Annotated[str, ZONE]
FeetOrZone = Annotated[int | str, FEET_OR_ZONE]
RestOfLine = Annotated[str, REST_OF_LINE]
