"""What a file says of a hero beyond its stat block. Every importer hands that over here, as the keys of `pc`."""

import re
from collections.abc import Iterable, Sequence

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import Creature
from rules.core.library.key_values import BadValue, KeyValues
from rules.londolon.reader.abilities import Entry, read_entries
from rules.londolon.reader.challenge import proficiency_for
from rules.londolon.reader.prose import one_line
from rules.londolon.state import LondolonSheet
from rules.registry import load_system
from saves.importers.base import Found, Noted

_CLASS = "artificer|barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|warlock|wizard"
# Matches "fighter 5", "rogue (thief) level 4" and "wizard".
_CLASS_AND_LEVEL = re.compile(rf"\b({_CLASS})\b(?: ?\([^()]{{0,40}}\))?(?: (?:level |lvl )?(\d{{1,2}})\b)?", re.I)
_STYLE = re.compile(
    r"(?:fighting style\W+)?(archery|defense|dueling|great weapon fighting|protection|two-weapon fighting)", re.I
)


@frozen(kw_only=True)
class Hero:
    # Each class and its level, the first taken first.
    classes: Sequence[tuple[str, int]] = ()
    # The whole level, for a file that names no class.
    level: int = 0
    subclasses: Sequence[str] = ()
    race: str = ""
    # Class features, racial traits and feats. A fighting style is known by its name among them.
    features: Sequence[Entry] = ()
    spells: Sequence[str] = ()
    caster: str = ""
    player: str = ""
    passive: int = 0
    notes: str = ""
    temp_hp: int = 0

    @property
    def total_level(self) -> int:
        return sum(level for _, level in self.classes) or self.level

    @property
    def proficiency(self) -> int:
        return proficiency_for(str(self.total_level))

    def keys(self) -> dict[str, str]:
        styles = (found[1] for each in self.features if (found := _STYLE.fullmatch(each.heading)))
        texts = {
            "class": ",".join(f"{name} {level}" for name, level in self.classes).lower(),
            "level": self.total_level,
            "prof": self.total_level and self.proficiency,
            "subclass": ",".join(self.subclasses).lower(),
            "race": self.race.lower(),
            "style": next(styles, "").lower(),
            "spells": ",".join(dict.fromkeys(spell.replace(",", "") for spell in self.spells)),
            "caster": self.caster,
            "player": self.player,
            "passive": self.passive,
            "notes": self.notes,
            "temp-hp": self.temp_hp,
        }
        return {key: one_line(str(text)) for key, text in texts.items() if text}


def described(kind: str, rank: str) -> Hero:
    """From text such as "Human Fighter" beside "5", or "Human" beside "Fighter 5, Rogue 4"."""
    named = _CLASS_AND_LEVEL.findall(rank) or _CLASS_AND_LEVEL.findall(kind)
    level = sum(map(int, re.findall(r"\b\d{1,2}(?!\d)", rank)))
    classes = [(name, int(own or (level if len(named) == 1 else 0))) for name, own in named]
    race = _CLASS_AND_LEVEL.split(kind)[0].strip(" ,") if _CLASS_AND_LEVEL.search(kind) else ""
    return Hero(classes=classes if all(own for _, own in classes) else (), level=level, race=race)


def with_hero(creature: Creature, hero: Hero) -> list[Found]:
    """The creature with each key that the system has, then a note of any that it refused."""
    form, notes = KeyValues(load_system("londolon")), list[Found]()
    texts = {key: [text] for key, text in hero.keys().items() if key in form.keys}
    while True:
        try:
            return [_with_features(form.amend(creature, texts), hero.features), *notes]
        except BadValue as bad:
            del texts[bad.key]
            notes.append(Noted(creature.name, f"it comes without this: {bad}"))


def _with_features(creature: Creature, features: Iterable[Entry]) -> Creature:
    """Those that the sheet does not have already."""
    sheet = creature.sheet
    assert isinstance(sheet, LondolonSheet)
    added = {each.name: each for each in read_entries(features) if sheet.ability(each.name) is None}
    block = changed(sheet.block, abilities=(*sheet.block.abilities, *added.values()))
    return changed(creature, sheet=changed(sheet, block=block))
