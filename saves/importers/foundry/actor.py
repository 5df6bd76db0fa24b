"""The totals that Foundry works out for an actor."""

import operator
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from rules.core.body import ABILITIES
from rules.londolon.reader.challenge import proficiency_for
from rules.londolon.reader.fivebits import Record
from saves.importers import phrases
from saves.importers.foundry.formulas import solve
from saves.importers.records import at, is_set, keyword, printed, whole

# How an effect changes a number. Older versions number the ways.
_WAYS = dict(enumerate(("custom", "multiply", "add", "downgrade", "upgrade", "override")))
_CHANGES: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
}
# A skill goes by its first three letters, but for these.
_SKILL_CODES = {"intimidation": "itm", "perception": "prc", "performance": "prf", "sleight of hand": "slt"}
_UNARMOURED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredmonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredbarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredbard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


class Actor:
    def __init__(self, record: Record) -> None:
        self.name, self.is_hero = printed(record["name"]), record["type"] == "character"
        self.system: dict[str, Any] = deepcopy({**record["system"], "flags": record.get("flags") or {}})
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
        carried = (each for item in filter(_is_in_use, self.items) for each in item.get("effects") or ())
        # An older version copies an item's effects to its owner.
        copied = set(map(_title, own))
        for effect in (
            *(each for each in carried if is_set(each.get("transfer")) and _title(each) not in copied),
            *own,
        ):
            if not is_set(effect.get("disabled")):
                for change in effect.get("changes") or at(effect, "system.changes") or ():
                    self._apply(change)

    def _apply(self, change: Record) -> None:
        *path, key = change["key"].removeprefix("system.").split(".")
        holder: Any = self.system
        for part in path:
            holder = holder.setdefault(part, {}) if isinstance(holder, dict) else None
        if not isinstance(holder, dict):
            return
        old, value = holder.get(key), str(change["value"])
        way = keyword(change.get("type")) or _WAYS.get(whole(change.get("mode", 2)), "")
        if isinstance(old, list):
            holder[key] = [each for each in old if each != value[1:]] if value[:1] == "-" else [*old, value]
        elif way in _CHANGES:
            holder[key] = _CHANGES[way](self.number(old), self.number(value))
        else:
            holder[key] = f"{old or 0} + {value}" if way == "add" else value

    # Formulas.

    def figure(self, path: str) -> int:
        return self.number(at(self.system, path))

    def number(self, formula: Any, mod: int = 0) -> int:
        """Any dice in it count for nothing."""
        return self.roll(formula, mod)[1]

    def roll(self, formula: Any, mod: int = 0) -> tuple[str, int]:
        """A formula's dice, and the sum of the rest. `mod` is the modifier that goes with the roll."""
        text = printed(formula).strip() or "0"
        if (solved := solve(text, lambda path: mod if path == "mod" else self.look_up(path))) is None:
            self.unsolved.append(text)
        return solved or ("", 0)

    def look_up(self, path: str) -> Any:
        match path.split("."):
            case ["name"]:
                return self.name
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["details", "level"]:
                return self.level
            case ["statuses", _]:
                return 0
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
        found = at(self.system, path)
        # An effect leaves a sum.
        return f"({found})" if " + " in str(found) else found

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
        score = at(self.system, f"abilities.{ability}.value")
        return 10 if score is None else self.number(score) if " + " in str(score) else whole(score)

    def modifier(self, ability: str) -> int:
        ability = (self.caster or "int") if ability in ("spell", "spellcasting") else ability
        return phrases.modifier(self.score(ability)) if ability in ABILITIES else 0

    def dc(self, ability: str) -> int:
        return 8 + self.proficiency + self.modifier(ability) + self.figure("bonuses.spell.dc")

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
        way = keyword(stored.get("calc")) or "flat"
        if way == "flat":
            return self.number(stored.get("flat") or stored.get("value"))
        formulas = {"default": "", "natural": stored.get("flat"), "custom": stored.get("formula"), **_UNARMOURED}
        base = self.number(formulas.get(way, way)) or sum(self._armour())
        return base + max(map(_protection, self._worn("shield")), default=0) + self.number(stored.get("bonus"))

    def _worn(self, *kinds: str) -> list[Record]:
        equipped = (item["system"] for item in self.of_type("equipment") if is_set(item["system"].get("equipped")))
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


def skill_code(skill: str) -> str:
    return _SKILL_CODES.get(skill, skill[:3])


def _title(effect: Record) -> str:
    return printed(effect.get("name") or effect.get("label"))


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
