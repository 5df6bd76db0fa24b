"""The totals that Foundry works out for an actor, and the formulas that refer to them."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from rules.core.body import ABILITIES
from rules.core.text import MINUS_SIGNS
from rules.londolon.reader.challenge import proficiency_for
from rules.londolon.reader.fivebits import Record
from saves.importers import phrases
from saves.importers.records import at, printed, whole

# Matches "@abilities.str.mod" and "@scale.monk.die-size".
_REFERENCE = re.compile(r"@([a-zA-Z](?:[\w.]|-(?=[a-z]))*)")
# Matches "2d6" and "+ 1d4[fire]".
_DICE = re.compile(r"\+? ?(?<![\w)])(\d{0,3}d\d{1,3})(?:\[\w{1,20}\])?")
_LONGEST_FORMULA = 200
_OPERATIONS: dict[object, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": round,
    "abs": abs,
    "min": min,
    "max": max,
}
# How an effect changes a number, by its mode.
_MULTIPLY, _ADD, _DOWNGRADE, _UPGRADE, _OVERRIDE = range(1, 6)
_CHANGES: dict[int, Callable[[int, int], int]] = {_MULTIPLY: operator.mul, _DOWNGRADE: min, _UPGRADE: max}
_UNARMOURED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


class Actor:
    def __init__(self, record: Record) -> None:
        self.name, self.is_hero = printed(record["name"]), record["type"] == "character"
        self.system: dict[str, Any] = deepcopy(record["system"])
        self.items: list[Record] = record.get("items") or []
        # The formulas that could not be worked out, and so counted as nought.
        self.unsolved: list[str] = []
        first = at(self.system, "details.originalClass")
        self.classes = sorted(self.of_type("class"), key=lambda each: each.get("_id") != first)
        self.level = sum(whole(each["system"]["levels"]) for each in self.classes)
        self.proficiency = proficiency_for(str(max(self.level, whole(at(self.system, "details.cr")))))
        self._inherit_from_race()
        self._apply_effects(record.get("effects") or [])

    def of_type(self, *types: str) -> list[Record]:
        return [item for item in self.items if item.get("type") in types]

    def _inherit_from_race(self) -> None:
        for race in self.of_type("race"):
            for part in ("movement", "senses"):
                own = self.system["attributes"].get(part) or {}
                given = {key: value for key, value in (own | (own.get("ranges") or {})).items() if value is not None}
                self.system["attributes"][part] = (race["system"].get(part) or {}) | given

    def _apply_effects(self, own: list[Record]) -> None:
        carried = (
            each
            for item in self.items
            if _is_in_use(item)
            for each in item.get("effects") or ()
            if each.get("transfer")
        )
        # An older version copies an item's effects to its owner.
        effects = {each.get("name") or each.get("label"): each for each in (*carried, *own)}
        for change in (
            change for each in effects.values() if not each.get("disabled") for change in each.get("changes") or ()
        ):
            path, _, key = change["key"].removeprefix("system.").rpartition(".")
            if isinstance(holder := at(self.system, path), dict):
                holder[key] = self._changed(holder.get(key), change.get("mode", _ADD), str(change["value"]))

    def _changed(self, old: Any, mode: int, value: str) -> Any:
        if isinstance(old, list):
            return [*old, value]
        if mode in _CHANGES:
            return _CHANGES[mode](self.number(old), self.number(value))
        return f"{old or 0} + {value}" if mode == _ADD else value

    # Formulas.

    def figure(self, path: str) -> int:
        return self.number(at(self.system, path))

    def number(self, formula: Any, mod: int = 0) -> int:
        """Any dice in it count for nothing."""
        return self.roll(formula, mod)[1]

    def roll(self, formula: Any, mod: int = 0) -> tuple[str, int]:
        """A formula's dice, and the sum of the rest. `mod` is the modifier that goes with the roll."""
        text = printed(formula).translate(MINUS_SIGNS).strip()[:_LONGEST_FORMULA] or "0"
        try:
            plain = _REFERENCE.sub(lambda found: str(mod if found[1] == "mod" else self.look_up(found[1])), text)
            total = _evaluated(ast.parse(_DICE.sub("+0", plain).strip(), mode="eval").body)
        except (SyntaxError, ValueError, KeyError, TypeError, ArithmeticError, RecursionError):
            self.unsolved.append(text)
            return "", 0
        return " + ".join(_DICE.findall(plain)), math.floor(total)

    def look_up(self, path: str) -> Any:
        match path.split("."):
            case ["name"]:
                return self.name
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["details", "level"]:
                return self.level
            case ["abilities", ability, "mod"]:
                return self.modifier(ability)
            case ["abilities", ability, "dc"]:
                return self.dc(ability)
            case ["attributes", "spelldc"] | ["attributes", "spell", "dc"]:
                return self.dc("spellcasting")
            case ["attributes", "spell", "attack"]:
                return self.modifier("spellcasting") + self.proficiency
            case ["attributes", "spellmod"] | ["attributes", "spell", "mod"]:
                return self.modifier("spellcasting")
            case ["attributes", "ac", "armor" | "dex" as part]:
                return self._armour()[part == "dex"]
            case ["classes", name, "levels"]:
                return sum(each["system"]["levels"] for each in self.classes if identifier(each) == name)
            case ["scale", name, scale, *_]:
                return next(self._scaled(name, scale), None)
        return at(self.system, path)

    def _scaled(self, name: str, scale: str) -> Iterator[Any]:
        """A column of a class's table, from the hero's level downwards."""
        for held in (each for each in self.classes if identifier(each) == name):
            for column in _advancements(held, "ScaleValue"):
                if scale == (column["configuration"].get("identifier") or _slug(column.get("title", ""))):
                    rows = (
                        column["configuration"]["scale"].get(str(n)) for n in range(held["system"]["levels"], 0, -1)
                    )
                    yield from (row.get("value") or f"{row.get('number') or 1}d{row['faces']}" for row in rows if row)

    # Totals.

    @property
    def caster(self) -> str:
        by_class = (at(each, "system.spellcasting.ability") for each in self.of_type("class", "subclass"))
        return printed(at(self.system, "attributes.spellcasting") or next(filter(None, by_class), ""))

    def score(self, ability: str) -> int:
        return 10 if (score := at(self.system, f"abilities.{ability}.value")) is None else self.number(score)

    def modifier(self, ability: str) -> int:
        ability = (self.caster or "int") if ability in ("spell", "spellcasting") else ability
        return phrases.modifier(self.score(ability)) if ability in ABILITIES else 0

    def dc(self, ability: str) -> int:
        return 8 + self.proficiency + self.modifier(ability)

    def hit_points(self) -> int:
        """A hero's are stored as the die taken at each level, unless they were overridden."""
        if most := self.figure("attributes.hp.max"):
            return most
        gained = [points for each in self.classes for points in _hit_points_gained(each)]
        if not gained:
            return self.figure("attributes.hp.value")
        each_level = self.modifier("con") + self.figure("attributes.hp.bonuses.level")
        return sum(max(1, points + each_level) for points in gained) + self.figure("attributes.hp.bonuses.overall")

    def armour_class(self) -> int:
        stored = self.system["attributes"]["ac"]
        way = stored.get("calc") or "flat"
        if way == "flat":
            return self.number(stored.get("flat") or stored.get("value"))
        formula = {"natural": stored.get("flat"), "custom": stored.get("formula"), **_UNARMOURED}.get(way)
        base = self.number(formula) if formula else sum(self._armour())
        return base + max(map(_protection, self._worn("shield")), default=0) + self.number(stored.get("bonus"))

    def _worn(self, *kinds: str) -> list[Record]:
        equipped = (item["system"] for item in self.of_type("equipment") if item["system"].get("equipped"))
        return [each for each in equipped if (at(each, "type.value") or at(each, "armor.type")) in kinds]

    def _armour(self) -> tuple[int, int]:
        """What the armour gives, and what Dexterity adds to it."""
        dexterity = self.modifier("dex")
        for worn in self._worn("light", "medium", "heavy", "natural"):
            most = at(worn, "armor.dex")
            added = 0 if worn in self._worn("heavy") else dexterity if most is None else min(dexterity, most)
            return _protection(worn), added
        return 10, dexterity


def identifier(item: Record) -> str:
    return printed(at(item, "system.identifier")) or _slug(item["name"])


def _slug(name: str) -> str:
    return "-".join(name.lower().split())


def _is_in_use(item: Record) -> bool:
    system = item.get("system") or {}
    lacks_attunement = system.get("attunement") in (1, "required") and not system.get("attuned")
    return system.get("equipped") is not False and not lacks_attunement and item.get("type") != "spell"


def _protection(armour: Record) -> int:
    return whole(at(armour, "armor.value")) + whole(at(armour, "armor.magicalBonus"))


def _advancements(item: Record, kind: str) -> list[Record]:
    held = item["system"].get("advancement") or []
    return [each for each in (held.values() if isinstance(held, dict) else held) if each["type"] == kind]


def _hit_points_gained(held: Record) -> Iterator[int]:
    system = held["system"]
    for advancement in _advancements(held, "HitPoints"):
        die = whole((at(system, "hd.denomination") or system["hitDice"]).removeprefix("d"))
        for level, taken in advancement["value"].items():
            if int(level) <= system["levels"]:
                yield {"max": die, "avg": die // 2 + 1}.get(taken) or whole(taken)


def _evaluated(node: ast.expr) -> float:
    """Arithmetic and nothing else, since the formula is a stranger's."""
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.BinOp(left, sign, right):
            return _OPERATIONS[type(sign)](_evaluated(left), _evaluated(right))
        case ast.UnaryOp(sign, operand):
            return _OPERATIONS[type(sign)](_evaluated(operand))
        case ast.Call(ast.Name(name), arguments):
            return _OPERATIONS[name](*map(_evaluated, arguments))
    raise ValueError(node)
