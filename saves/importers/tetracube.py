"""The `.monster` files of Tetra-cube's stat-block maker, which stores its form and works out the rest."""

import re
from collections.abc import Iterator

from rules.core.body import ABILITIES
from rules.core.errors import NotUnderstood
from rules.core.text import MINUS_SIGNS, clean, shorten
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.challenge import proficiency_for
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import Section
from saves.importers import phrases
from saves.importers.base import Found, Source
from saves.importers.records import any_has, is_set, keyword, printed, read_records, whole

# Each list, its section, and the box that must be ticked for it to show.
_SECTIONS: dict[str, tuple[Section, str]] = {
    "abilities": ("trait", ""),
    "actions": ("action", ""),
    "bonusActions": ("bonus", ""),
    "reactions": ("reaction", ""),
    "legendaries": ("legendary", "isLegendary"),
    "mythics": ("legendary", "isMythic"),
    "lairs": ("lair", "isLair"),
}
_ARMOURS = {
    "light": {"none": 10, "mage armor": 10, "natural armor": 10, "padded": 11, "leather": 11, "studded": 12},
    "medium": {"hide": 12, "chain shirt": 13, "scale mail": 14, "breastplate": 14, "half plate": 15},
    "heavy": {"ring mail": 14, "chain mail": 16, "splint": 17, "plate": 18},
}
# A sum for the app to work out. Matches "[STR ATK]", "[DEX 2D8 + 1]", "[3D6]" and "[WIS SAVE]".
_SUM = re.compile(
    rf"\[(?=\w)(?P<ability>{'|'.join(ABILITIES)})? ?(?P<kind>ATK|SAVE|\d{{0,3}}D\d{{1,3}})?"
    r"(?P<more> ?[+-] ?\d{1,3})?\]",
    re.I,
)


def recognises(source: Source) -> bool:
    return any_has(source, "strPoints", "armorName")


def read(source: Source) -> Iterator[Found]:
    return read_records(source, lambda record: _Monster(record).draft())


class _Monster:
    def __init__(self, form: Record) -> None:
        self._form = form
        self._modifiers = {ability: phrases.modifier(form[f"{ability}Points"]) for ability in ABILITIES}
        is_custom = keyword(form.get("cr")) == "*"
        self._challenge = printed(form.get("customCr" if is_custom else "cr"))
        self._proficiency = whole(form.get("customProf")) if is_custom else proficiency_for(self._challenge)

    def draft(self) -> Draft:
        form, count = self._form, whole(self._form.get("hitDice"))
        dice = phrases.hit_dice(count, form["size"])
        feet = {way: form.get("speed" if way == "walk" else f"{way}Speed") for way in phrases.MOVEMENTS}
        is_custom = is_set(form.get("customSpeed"))
        saves = {each["name"]: self._trained(each["name"]) for each in form.get("sthrows") or ()}
        # Only a skill with expertise has a note.
        skills = {each["name"]: self._trained(each["stat"], 1 + ("note" in each)) for each in form.get("skills") or ()}
        return Draft(
            name=printed(form["name"]),
            kind=f"{form['size']} {printed(form.get('type'))}",
            ac=self._armour_class(),
            hp=printed(form["hpText"])
            if is_set(form.get("customHP"))
            else phrases.amount(dice, count * self._modifiers["con"]),
            speed=printed(form["speedDesc"]) if is_custom else phrases.speeds(feet, hover=is_set(form.get("hover"))),
            scores=[printed(form[f"{ability}Points"]) for ability in ABILITIES],
            saves=printed(saves),
            skills=printed(skills),
            vulnerabilities=self._defences("v"),
            resistances=self._defences("r"),
            immunities=self._defences("i"),
            condition_immunities=printed([each["name"] for each in form.get("conditions") or ()]),
            senses=phrases.distances({sense: form.get(sense) for sense in phrases.SENSES}),
            languages=printed([each["name"] for each in form.get("languages") or ()]),
            challenge=self._challenge,
            proficiency=str(self._proficiency),
            legendary=printed(form.get("legendariesDescription")),
            entries=[
                Entry(printed(item.get("name")), self._worked_out(printed(item.get("desc"))), section)
                for key, (section, box) in _SECTIONS.items()
                for item in form.get(key) or ()
                if not box or is_set(form.get(box))
            ],
        )

    def _trained(self, ability: str, times: int = 1) -> int:
        return self._modifiers[keyword(ability)] + self._proficiency * times

    def _armour_class(self) -> str:
        form, worn = self._form, keyword(self._form["armorName"]) or "none"
        if worn == "other":
            return printed(form["otherArmorDesc"])
        more = whole(form.get("shieldBonus")) + whole(form.get("natArmorBonus")) * (worn == "natural armor")
        for weight, armours in _ARMOURS.items():
            for name, base in armours.items():
                if worn.startswith(name):
                    return str(phrases.armoured(base, weight, self._modifiers["dex"]) + more)
        raise NotUnderstood(f'its armour, "{shorten(clean(worn))}", is not known')

    def _defences(self, kind: str) -> str:
        listed = (each for key in ("damagetypes", "specialdamage") for each in self._form.get(key) or ())
        return printed([each["name"] for each in listed if keyword(each["type"]) == kind], "; ").lower()

    def _worked_out(self, text: str) -> str:
        name = printed(self._form.get("shortName") or self._form["name"]).lower()
        text = text.replace("[MON]", name).replace("[MONS]", printed(self._form.get("pluralName")) or f"{name}s")
        return _SUM.sub(self._sum, text.translate(MINUS_SIGNS)).replace("\n>", "\n")

    def _sum(self, found: re.Match[str]) -> str:
        total = self._modifiers.get((found["ability"] or "").lower(), 0) + whole((found["more"] or "").replace(" ", ""))
        match (found["kind"] or "").lower():
            case "":
                return f"{total:+}"
            case "atk":
                return f"{total + self._proficiency:+}"
            case "save":
                return str(8 + total + self._proficiency)
            case dice:
                return phrases.amount(dice, total)
