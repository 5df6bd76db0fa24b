"""One feature's table, made into an `Ability` with its numbers filled in."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from rules.core.body import ABILITIES
from rules.core.dice import parse_dice
from rules.core.errors import NotUnderstood
from rules.core.text import either, fold, shorten
from rules.londolon.heroes.book import Book, Table
from rules.londolon.statblock import DAMAGE_TYPES, Ability, Aim, Area, Attack, Damage, Limit, Save

_BRACES = re.compile(r"\{([^{}]{1,100})\}")
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}
_COSTS = ("free", "action", "bonus", "reaction")


def at_level(value: Any, level: int) -> Any:
    """Any value may be a table by level, as in `{1 = 2, 3 = 3}`. Below its first level it is None."""
    if not (isinstance(value, Mapping) and value and all(step.isdecimal() for step in value)):
        return value
    reached = [step for step in value if int(step) <= level]
    return value[max(reached, key=int)] if reached else None


@lru_cache(maxsize=512)
def _parsed(formula: str) -> ast.expr | None:
    try:
        return ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        return None


def _worked_out(node: ast.expr | None, values: Table) -> Any:
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.Name(name) if values.get(name) is not None:
            return values[name]
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](int(_worked_out(left, values)), int(_worked_out(right, values)))
        case ast.Call(ast.Name("max" | "min" as which), [_, _, *_] as parts, []):
            return (max if which == "max" else min)(int(_worked_out(part, values)) for part in parts)
    raise ValueError


def filled(text: object, values: Table) -> str:
    """With each formula in braces worked out, as in `{5 * level}` or `{max(1, cha)}`. Division rounds down."""

    def result(found: re.Match[str]) -> str:
        try:
            return str(_worked_out(_parsed(found[1]), values))
        except (ValueError, TypeError, ZeroDivisionError):
            raise NotUnderstood(f'"{shorten(found[0])}" cannot be worked out') from None

    return _BRACES.sub(result, str(text)).replace("+-", "-")


class Entry:
    """A feature as one hero has it. `numbers` are the hero's: `level` in the class, `prof`, `dc` and the modifiers."""

    def __init__(self, name: str, origin: str, table: Table, numbers: Table) -> None:
        self.name = name
        self.origin = origin
        level = numbers["level"]
        self._own = {key: now for key, value in table.items() if (now := at_level(value, level)) is not None}
        self._values = {**self._own, **numbers}

    def text(self, key: str) -> str:
        return filled(self._own.get(key, ""), self._values)

    def number(self, key: str, usual: int = 0) -> int:
        if not (text := self.text(key)).lstrip("-").isdecimal() and text:
            raise NotUnderstood(f'{key} must be a number or a formula in braces, not "{shorten(text)}"')
        return int(text) if text else usual

    def names(self, key: str) -> list[str]:
        return [name.strip().lower() for name in self.text(key).split(",") if name.strip()]

    def word(self, key: str, choices: tuple[str, ...]) -> Any:
        """The first of the choices, unless it gives another."""
        if (word := self.text(key) or choices[0]) not in choices:
            raise NotUnderstood(f'{key} must be {either(choices)}, not "{shorten(word)}"')
        return word

    def _damage(self) -> tuple[Damage, ...]:
        dice, _, kind = (text := self.text("damage")).rpartition(" ")
        if kind in DAMAGE_TYPES:
            return (Damage(parse_dice(dice), kind),)
        return (Damage(parse_dice(text)),) if text else ()

    def _aim(self) -> Aim | None:
        if "heals" in self._own and "range" not in self._own:
            return Aim(need="self")
        return Aim(most=self.number("catches")) if "catches" in self._own else None

    def ability(self) -> Ability:
        cost, uses, own = self.word("cost", _COSTS), self.number("uses"), self._own
        save = "save" in own and Save(self.word("save", ABILITIES), self._values["dc"], self._damage(), half=True)
        return Ability(
            name=self.name,
            origin=self.origin,
            text=self.text("text"),
            section="trait" if cost == "free" else cost,
            limit=Limit(self.word("per", ("day", "rest", "turn")), uses) if uses > 0 else None,
            shares=self.text("draws"),
            spends=self.number("spends", 1),
            attack=Attack(bonus=self.number("attack"), damage=self._damage()) if "attack" in own else None,
            save=save or None,
            area=Area(self.number("area")) if "area" in own else None,
            healing=parse_dice(self.text("heals")) if "heals" in own else None,
            range=self.number("range") if "range" in own else None,
            aim=self._aim(),
            bonus_actions=tuple(self.names("bonus-actions")),
            does=self.text("does"),
        )


_LASTING = re.compile(r"on use[^:]*:[^(]*becomes? (?P<name>\w+)[^(;]*\((?P<rules>.*)\)$")


@cache
def named_rules() -> dict[str, str]:
    """What `condition` and `feature` bring for an SRD feature's name, at the level where it begins.

    One that is used brings what it leaves behind. One whose numbers depend on the hero is left out.
    """
    book, lines = Book(), dict[str, str]()
    sources = [table for kind in ("classes", "subclasses", "races") for table in book.all(kind).values()]
    for source in (*sources, {"features": book.loose_features()}):
        for name, table in source.get("features", {}).items():
            level = table.get("level", 1)
            values = {key: at_level(value, level) for key, value in source.get("values", {}).items()}
            with suppress(NotUnderstood):
                does = Entry(name, "", table, {**values, "level": level}).text("does")
                if lasting := _LASTING.search(does):
                    # Reckless Attack may be called reckless, but Careful Spell is not to be called spared.
                    short = {lasting["name"]} & set(fold(name).split())
                    lines |= dict.fromkeys((fold(name), *short), lasting["rules"])
                elif does and "on use" not in does and {"uses", "draws", "cost"}.isdisjoint(table):
                    lines[fold(name)] = does
    return lines
