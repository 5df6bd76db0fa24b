"""A D&D Beyond character, as JSON that the user has saved. It stores choices and modifiers, and no totals."""

import re
from collections.abc import Iterator
from typing import Any

from rules.core.body import ABILITIES, ABILITY_NAMES
from rules.core.errors import NotUnderstood
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.prose import one_line
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import CONDITIONS, DAMAGE_TYPES, SKILLS, Section
from saves.importers import phrases
from saves.importers.base import Found, Noted, Source
from saves.importers.checks import read_draft
from saves.importers.heroes import Hero
from saves.importers.records import any_has, at, keyword, printed, read_records, whole

# The site's own numbers for things.
_ABILITIES = dict(enumerate(ABILITIES, 1))
_ARMOURS = {1: "light", 2: "medium", 3: "heavy", 4: "shield"}
_SIZES = {3: "small", 4: "medium", 5: "large"}
_ACTIVATIONS: dict[int, Section] = {1: "action", 3: "bonus", 4: "reaction"}
_RESETS = {"1": "Short Rest", "short rest": "Short Rest", "2": "Day", "long rest": "Day", "3": "Day"}
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons"}
# Its personality, and what it had spent when it was saved.
_OF_NO_USE = ("traits", "spellSlots", "deathSaves")
_CUSTOM = ("customActions", "customSpeeds", "customProficiencies", "customDefenseAdjustments")
_DEFINITIONS = ("definition", "subclassDefinition")
_RANGED = ("2", "ranged")
_AC_OVERRIDE, _AC_BONUSES = 1, (2, 3)
# Features that are only headings of the character builder. Matches "4: Ability Score Improvement".
_BOOKKEEPING = re.compile(
    r"(?:\d+: )?(?:Ability Score \w+|Hit Points|Proficiencies|Equipment|Languages?|Age|Size|Speed|Alignment"
    r"|Creature Type|Core \w+ Traits|Spellcasting|Pact Magic|Fighting Style)$"
)


def recognises(source: Source) -> bool:
    return any_has(source, "baseHitPoints|removedHitPoints", "stats", "classes")


def read(source: Source) -> Iterator[Found]:
    return read_records(source, lambda record: _Character(record).read(), ignoring=_OF_NO_USE)


class _Character:
    def __init__(self, sheet: Record) -> None:
        self._sheet = sheet
        self._classes = sorted(sheet["classes"], key=lambda each: not each.get("isStartingClass"))
        self._levels = Hero(classes=[(each["definition"]["name"], whole(each["level"])) for each in self._classes])
        self._items = [item for item in sheet.get("inventory") or () if item.get("definition")]
        self._worn = [item["definition"] for item in self._items if item.get("equipped")]
        self._modifiers = [
            {**each, **{key: keyword(each[key]) for key in ("type", "subType")}} for each in self._in_force()
        ]
        self._scores = {ability: self._score(number) for number, ability in _ABILITIES.items()}

    def read(self) -> list[Found]:
        sheet, most = self._sheet, self._hit_points()
        senses = {sense: max(self._values("set-base", sense), default=0) for sense in phrases.SENSES}
        saves = {name: self._bonus(name[:3], f"{name}-saving-throws", "saving-throws") for name in ABILITY_NAMES}
        skills = {name: self._bonus(ability, _slug(name), "ability-checks") for name, ability in SKILLS.items()}
        draft = Draft(
            name=printed(sheet["name"]),
            kind=f"{at(sheet, 'race.size') or _SIZES.get(whole(at(sheet, 'race.sizeId')), '')} humanoid",
            ac=str(self._armour_class()),
            hp=str(most),
            current_hp=str(max(0, most - whole(sheet.get("removedHitPoints")))),
            speed=self._speed(),
            scores=[str(score) for score in self._scores.values()],
            initiative=str(self._bonus("dex", "initiative")),
            saves=printed({name: total for name, total in saves.items() if total != self._modifier(name[:3])}),
            skills=printed({name: total for name, total in skills.items() if total != self._modifier(SKILLS[name])}),
            vulnerabilities=self._granted("vulnerability"),
            resistances=self._granted("resistance"),
            immunities=self._granted("immunity"),
            senses=phrases.distances(senses),
            languages=printed(
                [each.get("friendlySubtypeName") for each in self._modifiers if each["type"] == "language"]
            ),
            entries=[self._weapon(item) for item in self._weapons()],
            hero=True,
        )
        found = read_draft(draft, self._hero(10 + skills["perception"] + self._plus("passive-perception")))
        by_hand = any(each["typeId"] not in (_AC_OVERRIDE, *_AC_BONUSES) for each in sheet.get("characterValues") or ())
        if by_hand or printed([sheet.get(key) for key in _CUSTOM]):
            found.append(Noted(one_line(draft.name), "what was customised by hand is left out, but for its AC"))
        return found

    def _hero(self, passive: int) -> Hero:
        sheet = self._sheet
        casters = (at(each, f"{part}.spellCastingAbilityId") for each in self._classes for part in _DEFINITIONS)
        players = (
            each for each in at(sheet, "campaign.characters") or () if each.get("characterId") == sheet.get("id")
        )
        return Hero(
            classes=self._levels.classes,
            subclasses=[name for each in self._classes if (name := at(each, "subclassDefinition.name"))],
            race=printed(at(sheet, "race.fullName")),
            features=list({each.heading.partition(" (")[0]: each for each in self._features()}.values()),
            spells=list(self._spells()),
            caster=_ABILITIES.get(whole(next(filter(None, casters), 0)), ""),
            player=printed(sheet.get("username") or at(next(players, None), "username")),
            passive=passive,
            notes=printed(at(sheet, "notes.otherNotes")),
            temp_hp=whole(sheet.get("temporaryHitPoints")),
        )

    # Modifiers, and the totals that they make.

    def _in_force(self) -> Iterator[Record]:
        """An item's count while it is worn and attuned. A second class does not bring all that a first does."""
        later = {at(each, "definition.id") for held in self._classes[1:] for each in held.get("classFeatures") or ()}
        for origin, modifiers in (self._sheet.get("modifiers") or {}).items():
            for each in modifiers if origin != "item" else ():
                if each.get("availableToMulticlass") is not False or each.get("componentId") not in later:
                    yield each
        for item in self._items:
            definition = item["definition"]
            is_attuned = item.get("isAttuned") or not definition.get("canAttune")
            if item.get("equipped") and is_attuned and not definition.get("isConsumable"):
                yield from definition.get("grantedModifiers") or ()

    def _values(self, kind: str, subject: str) -> list[int]:
        """A modifier gives a number, an ability's modifier, or both."""
        return [
            whole(each.get("value")) + (self._modifier(_ABILITIES[whole(each["statId"])]) if each.get("statId") else 0)
            for each in self._modifiers
            if (each["type"], each["subType"]) == (kind, subject)
        ]

    def _plus(self, *subjects: str) -> int:
        return sum(value for subject in subjects for value in self._values("bonus", subject))

    def _granted(self, kind: str) -> str:
        subjects = (each["subType"] for each in self._modifiers if each["type"] == kind and not each.get("restriction"))
        return printed([subject for subject in subjects if subject in (*DAMAGE_TYPES, *CONDITIONS)])

    def _score(self, number: int) -> int:
        base, extra, override = (
            whole(next((each.get("value") for each in self._sheet.get(key) or () if whole(each["id"]) == number), 0))
            for key in ("stats", "bonusStats", "overrideStats")
        )
        subject = f"{ABILITY_NAMES[number - 1]}-score"
        given = [(each["type"], whole(each.get("value"))) for each in self._modifiers if each["subType"] == subject]
        raised = (base or 10) + extra + sum(value for kind, value in given if kind == "bonus")
        return override or max([raised, *(value for kind, value in given if kind == "set")])

    def _modifier(self, ability: str) -> int:
        return phrases.modifier(self._scores[ability])

    def _bonus(self, ability: str, *subjects: str) -> int:
        shares = {"half-proficiency": 0.5, "proficiency": 1, "expertise": 2}
        share = max((shares.get(each["type"], 0) for each in self._modifiers if each["subType"] in subjects), default=0)
        return self._modifier(ability) + int(share * self._levels.proficiency) + self._plus(*subjects)

    def _hit_points(self) -> int:
        sheet, level = self._sheet, self._levels.total_level
        if sheet["baseHitPoints"] is None:
            raise NotUnderstood("it has no hit points")
        most = whole(sheet["baseHitPoints"]) + whole(sheet.get("bonusHitPoints")) + self._modifier("con") * level
        for each in self._modifiers:
            if (each["type"], each["subType"]) == ("bonus", "hit-points-per-level"):
                most += whole(each.get("value")) * (self._level_granting(each) or level)
        return whole(sheet.get("overrideHitPoints")) or most

    def _level_granting(self, modifier: Record) -> int:
        """The level in the class whose feature it comes from, if it comes from one."""
        for held in self._classes:
            if modifier.get("componentId") in [
                at(each, "definition.id") or 0 for each in held.get("classFeatures") or ()
            ]:
                return whole(held["level"])
        return 0

    def _armour(self) -> dict[str, int]:
        """The best that is worn of each weight."""
        worn = sorted(
            (each for each in self._worn if whole(each.get("armorTypeId")) in _ARMOURS),
            key=lambda each: each["armorClass"],
        )
        return {_ARMOURS[whole(each["armorTypeId"])]: whole(each["armorClass"]) for each in worn}

    def _armour_class(self) -> int:
        by_hand = {each["typeId"]: each.get("value") for each in self._sheet.get("characterValues") or ()}
        armour, dexterity = self._armour(), self._modifier("dex")
        shield = armour.pop("shield", 0)
        if armour:
            base = max(phrases.armoured(base, weight, dexterity) for weight, base in armour.items())
            base += self._plus("armored-armor-class")
        else:
            base = 10 + dexterity * (not self._values("ignore", "unarmored-dex-ac-bonus"))
            base += max(self._values("set", "unarmored-armor-class"), default=0) + self._plus("unarmored-armor-class")
        more = self._plus("armor-class") + sum(whole(by_hand.get(kind)) for kind in _AC_BONUSES)
        return whole(by_hand.get(_AC_OVERRIDE)) or base + shield + more

    def _speed(self) -> str:
        feet = dict(at(self._sheet, "race.weightSpeeds.normal") or {"walk": 30})
        more = self._plus("speed", "speed-walking") + (0 if self._armour() else self._plus("unarmored-movement"))
        feet["walk"] = max([whole(feet["walk"]), *self._values("set", "innate-speed-walking")]) + more
        return phrases.speeds(feet)

    # What it can do.

    def _weapons(self) -> list[Record]:
        carried = sorted(self._items, key=lambda item: not item.get("equipped"))
        weapons = (item["definition"] for item in carried if at(item, "definition.damage.diceString"))
        return list({each["name"]: each for each in weapons if each.get("filterType") == "Weapon"}.values())

    def _weapon(self, weapon: Record) -> Entry:
        properties = {each["name"]: each.get("notes") for each in weapon.get("properties") or ()}
        is_ranged = keyword(weapon.get("attackType")) in _RANGED
        is_nimble = "Finesse" in properties or (weapon.get("isMonkWeapon") and "Monk" in dict(self._levels.classes))
        usable = ("str", "dex") if is_nimble else ("dex",) if is_ranged else ("str",)
        magic = sum(
            whole(each.get("value"))
            for each in weapon.get("grantedModifiers") or ()
            if keyword(each["subType"]) == "magic"
        )
        flat = max(map(self._modifier, usable)) + magic
        kinds = (_CATEGORIES.get(whole(weapon.get("categoryId")), ""), _slug(weapon.get("type") or weapon["name"]))
        bonus = flat + self._levels.proficiency * any(self._values("proficiency", kind) for kind in kinds)
        bonus += self._plus("weapon-attacks", f"{'ranged' if is_ranged else 'melee'}-weapon-attacks")
        ranges = (
            [whole(weapon.get(key)) for key in ("range", "longRange")] if is_ranged or "Thrown" in properties else []
        )
        line = phrases.attack_line(bonus, reach=0 if is_ranged else 10 if "Reach" in properties else 5, ranges=ranges)
        kind = printed(weapon.get("damageType")).lower()
        hit = f"{phrases.amount(weapon['damage']['diceString'], flat)} {kind} damage"
        if two_handed := properties.get("Versatile"):
            hit += f", or {phrases.amount(two_handed, flat)} {kind} damage if used with two hands"
        return Entry(weapon["name"], f"{line}. Hit: {hit}.")

    def _features(self) -> Iterator[Entry]:
        """An action comes after the feature of its name, which it replaces."""
        sheet = self._sheet
        gained = [
            each
            for held in self._classes
            for each in held.get("classFeatures") or ()
            if whole(at(each, "definition.requiredLevel")) <= whole(held["level"])
        ]
        for each in (
            *gained,
            *(at(sheet, "race.racialTraits") or ()),
            *(sheet.get("feats") or ()),
            *_by_origin(sheet, "options"),
        ):
            feature = each["definition"]
            if not feature.get("hideInSheet") and not _BOOKKEEPING.match(feature["name"]):
                yield Entry(feature["name"], _description(feature), "trait")
        for action in _by_origin(sheet, "actions"):
            section = _ACTIVATIONS.get(whole(at(action, "activation.activationType")), "trait")
            yield Entry(action["name"] + self._usage(action.get("limitedUse") or {}), _description(action), section)

    def _usage(self, limit: Record) -> str:
        uses = whole(limit.get("maxUses")) + self._levels.proficiency * bool(limit.get("useProficiencyBonus"))
        if limit.get("statModifierUsesId"):
            uses = max(1, uses + self._modifier(_ABILITIES[whole(limit["statModifierUsesId"])]))
        period = _RESETS.get(keyword(limit.get("resetType")))
        return f" ({uses}/{period})" if uses > 0 and period else ""

    def _spells(self) -> Iterator[str]:
        """Of a class that prepares its spells, only the cantrips and those that are prepared."""
        for book in self._sheet.get("classSpells") or ():
            prepares = any(each.get("prepared") for each in book["spells"])
            for each in book["spells"]:
                if (
                    not prepares
                    or each.get("prepared")
                    or each.get("alwaysPrepared")
                    or not whole(each["definition"]["level"])
                ):
                    yield each["definition"]["name"]
        yield from (name for each in _by_origin(self._sheet, "spells") if (name := at(each, "definition.name")))


def _by_origin(sheet: Record, key: str) -> list[Any]:
    """The site keeps apart what comes from a race, a class, a feat and an item."""
    return [each for held in (sheet.get(key) or {}).values() for each in held or ()]


def _description(feature: Record) -> str:
    # A snippet is shorter, but may hold sums that only the site can work out.
    snippet = printed(feature.get("snippet"))
    return snippet if snippet and "{{" not in snippet else printed(feature.get("description")) or snippet


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z]+", name.lower()))
