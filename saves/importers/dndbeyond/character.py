"""The totals that D&D Beyond works out for a character."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from rules.core.body import ABILITIES, ABILITY_NAMES
from rules.core.errors import NotUnderstood
from rules.londolon.reader.fivebits import Record
from rules.londolon.statblock import CONDITIONS, DAMAGE_TYPES, SKILLS
from saves.importers import phrases
from saves.importers.heroes import Hero
from saves.importers.records import at, is_set, keyword, printed, whole

# The site's own numbers for things.
ABILITY_IDS = dict(enumerate(ABILITIES, 1))
_ARMOURS = {1: "light", 2: "medium", 3: "heavy", 4: "shield"}
_SKILL_IDS = (
    *("athletics", "acrobatics", "sleight of hand", "stealth", "arcana", "history", "investigation", "nature"),
    *("religion", "animal handling", "insight", "medicine", "perception", "survival", "deception", "intimidation"),
    *("performance", "persuasion"),
)
_FIRST_SKILL_ID = 2
# How much of the proficiency bonus each grade of training adds, in the site's order.
_SHARES = {"none": 0, "half-proficiency": 0.5, "proficiency": 1, "expertise": 2}
_MOVEMENTS = {"walk": "walking", "burrow": "burrowing", "climb": "climbing", "fly": "flying", "swim": "swimming"}
_USUAL_MOST_SCORE = 20


class Custom(IntEnum):
    """What a player can change by hand, by the site's number for it."""

    AC = 1
    AC_MAGIC = 2
    AC_MISC = 3
    NAME = 8
    DAMAGE_BONUS = 10
    HIT_BONUS = 12
    HIT = 13
    DUAL_WIELD = 18
    SKILL = 23
    SKILL_MISC = 24
    SKILL_MAGIC = 25
    SKILL_TRAINING = 26
    SKILL_ABILITY = 27
    PACT_WEAPON = 28
    HEX_WEAPON = 29
    SAVE = 38
    SAVE_MISC = 39
    SAVE_MAGIC = 40
    SAVE_TRAINING = 41


class Character:
    def __init__(self, sheet: Record) -> None:
        self.sheet = sheet
        self.classes = sorted(sheet["classes"], key=lambda each: not is_set(each.get("isStartingClass")))
        self.levels = Hero(classes=[(each["definition"]["name"], whole(each["level"])) for each in self.classes])
        self.items = [item for item in sheet.get("inventory") or () if item.get("definition")]
        self._worn = [item for item in self.items if is_set(item.get("equipped"))]
        self.modifiers = [
            {**each, **{key: keyword(each[key]) for key in ("type", "subType")}} for each in self._in_force()
        ]
        self.scores = {ability: self._score(number) for number, ability in ABILITY_IDS.items()}

    def _in_force(self) -> Iterator[Record]:
        """An item's count while it is worn and attuned. A second class does not bring all that a first does."""
        later = {at(each, "definition.id") for held in self.classes[1:] for each in held.get("classFeatures") or ()}
        for origin, modifiers in (self.sheet.get("modifiers") or {}).items():
            for each in modifiers if origin != "item" else ():
                if each.get("availableToMulticlass") is not False or each.get("componentId") not in later:
                    yield each
        for item in self._worn:
            definition = item["definition"]
            is_attuned = is_set(item.get("isAttuned")) or not is_set(definition.get("canAttune"))
            if is_attuned and not is_set(definition.get("isConsumable")):
                yield from definition.get("grantedModifiers") or ()

    def of(self, kind: str, subject: str) -> list[Record]:
        return [each for each in self.modifiers if (each["type"], each["subType"]) == (kind, subject)]

    def values(self, kind: str, subject: str) -> list[int]:
        """A modifier gives a number, an ability's modifier, or both."""
        return [
            whole(each.get("value")) + (self.modifier(ABILITY_IDS[whole(each["statId"])]) if each.get("statId") else 0)
            for each in self.of(kind, subject)
        ]

    def plus(self, *subjects: str) -> int:
        return sum(value for subject in subjects for value in self.values("bonus", subject))

    def by_hand(self, kind: Custom, subject: Any = None) -> Any:
        """What the player set for the thing with this id, or None."""
        listed = (each for each in self.sheet.get("characterValues") or () if whole(each["typeId"]) == kind)
        fitting = (each for each in listed if subject is None or printed(each.get("valueId")) == printed(subject))
        return at(next(fitting, None), "value")

    def added_by_hand(self, subject: Any, *kinds: Custom) -> int:
        return sum(whole(self.by_hand(kind, subject)) for kind in kinds)

    def granted(self, kind: str) -> str:
        subjects = (each["subType"] for each in self.modifiers if each["type"] == kind and not each.get("restriction"))
        return printed([subject for subject in subjects if subject in (*DAMAGE_TYPES, *CONDITIONS)])

    def _score(self, number: int) -> int:
        base, extra, override = (
            whole(next((each.get("value") for each in self.sheet.get(key) or () if whole(each["id"]) == number), 0))
            for key in ("stats", "bonusStats", "overrideStats")
        )
        subject = f"{ABILITY_NAMES[number - 1]}-score"
        raises, floors = ([whole(each.get("value")) for each in self.of(kind, subject)] for kind in ("bonus", "set"))
        higher = (
            each for each in self.of("bonus", "ability-score-maximum") if whole(each.get("statId")) in (0, number)
        )
        most = max(base, _USUAL_MOST_SCORE + sum(whole(each.get("value")) for each in higher))
        return override or max([min(most, (base or 10) + sum(raises)) + extra, *floors])

    def modifier(self, ability: str) -> int:
        return phrases.modifier(self.scores[ability])

    def bonus(self, ability: str, *subjects: str, training: Any = None) -> int:
        """`training` is the grade that the player chose by hand, counted from 1."""
        share = max((_SHARES.get(each["type"], 0) for each in self.modifiers if each["subType"] in subjects), default=0)
        share = list(_SHARES.values())[whole(training) - 1] if training else share
        return self.modifier(ability) + int(share * self.levels.proficiency) + self.plus(*subjects)

    def save(self, name: str) -> int:
        number = ABILITY_NAMES.index(name) + 1
        training = self.by_hand(Custom.SAVE_TRAINING, number)
        total = self.bonus(name[:3], f"{name}-saving-throws", "saving-throws", training=training)
        return self.unless_set(
            Custom.SAVE, number, total + self.added_by_hand(number, Custom.SAVE_MISC, Custom.SAVE_MAGIC)
        )

    def skill(self, name: str) -> int:
        number = _SKILL_IDS.index(name) + _FIRST_SKILL_ID
        ability = ABILITY_IDS.get(whole(self.by_hand(Custom.SKILL_ABILITY, number)), SKILLS[name])
        total = self.bonus(ability, slug(name), "ability-checks", training=self.by_hand(Custom.SKILL_TRAINING, number))
        total += self.added_by_hand(number, Custom.SKILL_MISC, Custom.SKILL_MAGIC)
        return self.unless_set(Custom.SKILL, number, total)

    def unless_set(self, kind: Custom, subject: Any, total: int) -> int:
        return total if (given := self.by_hand(kind, subject)) is None else whole(given)

    def hit_points(self) -> int:
        sheet, level = self.sheet, self.levels.total_level
        if sheet["baseHitPoints"] is None:
            raise NotUnderstood("it has no hit points")
        most = whole(sheet["baseHitPoints"]) + whole(sheet.get("bonusHitPoints")) + self.modifier("con") * level
        for each in self.of("bonus", "hit-points-per-level"):
            most += whole(each.get("value")) * (self._level_granting(each) or level)
        return whole(sheet.get("overrideHitPoints")) or most

    def _level_granting(self, modifier: Record) -> int:
        """The level in the class whose feature it comes from, if it comes from one."""
        for held in self.classes:
            features = [at(each, "definition.id") or 0 for each in held.get("classFeatures") or ()]
            if modifier.get("componentId") in features:
                return whole(held["level"])
        return 0

    def _armour(self) -> dict[str, int]:
        """The best that is worn of each weight."""
        worn = (item["definition"] for item in self._worn)
        rated = ((whole(each.get("armorClass")), _ARMOURS.get(whole(each.get("armorTypeId")), "")) for each in worn)
        return {weight: base for base, weight in sorted(rated) if weight}

    def armour_class(self) -> int:
        armour, dexterity = self._armour(), self.modifier("dex")
        more = armour.pop("shield", 0) + self.plus("armor-class")
        if armour:
            most = max([phrases.MOST_MEDIUM_DEXTERITY, *self.values("set", "ac-max-dex-armored-modifier")])
            base = max(phrases.armoured(base, weight, dexterity, most) for weight, base in armour.items())
            base += self.plus("armored-armor-class")
        else:
            base = 10 + dexterity * (not self.of("ignore", "unarmored-dex-ac-bonus"))
            base += max(self.values("set", "unarmored-armor-class"), default=0) + self.plus("unarmored-armor-class")
        if any(is_set(self.by_hand(Custom.DUAL_WIELD, item.get("id", ""))) for item in self._worn):
            more += self.plus("dual-wield-armor-class")
        more += self.added_by_hand(None, Custom.AC_MAGIC, Custom.AC_MISC)
        return whole(self.by_hand(Custom.AC)) or max([base, *self.values("set", "minimum-base-armor")]) + more

    def speeds(self) -> str:
        racial = at(self.sheet, "race.weightSpeeds.normal") or {"walk": 30}
        more = self.plus("speed") + (0 if self._armour() else self.plus("unarmored-movement"))
        feet: dict[str, int] = {}
        for way, word in _MOVEMENTS.items():
            innate = self.values("set", f"innate-speed-{word}")
            base = max([whole(racial.get(way)), *innate])
            # One that is granted with no number is as fast as walking.
            feet[way] = base + more + self.plus(f"speed-{word}") if base else feet.get("walk", 0) * bool(innate)
        return phrases.speeds(feet)


def slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z]+", name.lower()))
