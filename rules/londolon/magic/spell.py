"""A spell as data, and what it comes to for one caster and one slot."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

from rules.core.copying import changed
from rules.core.dice import Dice, parse_dice
from rules.londolon.statblock import Ability, Area, Attack, Damage, Inflicted, Save, Spellcasting
from rules.londolon.state import LondolonSheet

_MENTAL = ("int", "wis", "cha")
_CANTRIP_STEPS = (1, 5, 11, 17)
_NO_CASTING = Spellcasting()


def casting_of(sheet: LondolonSheet) -> Spellcasting:
    return sheet.block.spellcasting or _NO_CASTING


def casting_ability(sheet: LondolonSheet) -> str:
    return casting_of(sheet).ability or max(_MENTAL, key=sheet.score)


def spell_attack(sheet: LondolonSheet) -> int | None:
    casting = casting_of(sheet)
    if casting.attack_bonus is not None:
        return casting.attack_bonus
    if casting.dc is not None:
        return casting.dc - 8
    return sheet.block.proficiency + sheet.modifier(casting.ability) if casting.ability else None


def spell_dc(sheet: LondolonSheet) -> int | None:
    bonus = spell_attack(sheet)
    return casting_of(sheet).dc or (None if bonus is None else 8 + bonus)


def caster_level(sheet: LondolonSheet) -> int | None:
    """An innate caster's cantrips go by its challenge rating."""
    challenge = sheet.block.challenge
    return casting_of(sheet).level or (max(1, int(challenge)) if challenge.isdecimal() else 1 if challenge else None)


@frozen(slots=False, kw_only=True, eq=False)
class Spell:
    name: str
    # None for a spell that is not in the SRD, of which nothing but the name is known.
    level: int | None = None
    cost: Literal["action", "bonus", "reaction"] = "action"
    # The casting time, if it is longer than a turn.
    seconds: int = 0
    ritual: bool = False
    concentration: bool = False
    rounds: int | None = None
    on_self: bool = False
    # It can have several targets.
    area: bool = False
    # As the range and the area of an `Ability`.
    range: int | None = None
    shape: Area | None = None
    text: str = ""

    attack: Literal["melee", "ranged"] | None = None
    save: str = ""
    half: bool = False
    # Allies need not save.
    willing: bool = False
    # Notation by level of slot, or of caster for a cantrip. MOD is the spellcasting modifier.
    amounts: Mapping[int, str] = field(factory=dict)
    # What the amount is.
    gives: Literal["damage", "healing", "temporary", "vigour", "sleep", "stability"] = "damage"
    # With two, the amount's first dice are of the first type and the rest of the second.
    types: tuple[str, ...] = ()
    # Rays or darts at the lowest level. Each higher slot, or step of a cantrip, adds one.
    rays: int = 0
    inflicts: tuple[Inflicted, ...] = ()
    # An action and a check against the spell's DC break free of it.
    escapable: bool = False
    # What it costs to use again while it lasts.
    again: Literal["action", "bonus", "free"] | None = None
    # What is left to the GM.
    note: str = ""

    def shots(self, sheet: LondolonSheet, slot: int) -> int:
        if not self.rays:
            return 1
        if self.level:
            return self.rays + max(0, slot - self.level)
        return sum(step <= (caster_level(sheet) or 1) for step in _CANTRIP_STEPS)

    def amount(self, sheet: LondolonSheet, slot: int) -> Dice | None:
        if not self.amounts:
            return None
        level = slot if self.level else caster_level(sheet) or 1
        notation = self.amounts[max((step for step in self.amounts if step <= level), default=min(self.amounts))]
        return parse_dice(notation.replace("MOD", str(sheet.modifier(casting_ability(sheet)))))

    def damage(self, sheet: LondolonSheet, slot: int) -> tuple[Damage, ...]:
        dice = self.amount(sheet, slot) if self.gives == "damage" else None
        if dice is None:
            return ()
        if len(self.types) == 2:
            return Damage(Dice(dice.pools[:1]), self.types[0]), Damage(Dice(dice.pools[1:], dice.flat), self.types[1])
        return (Damage(dice, "".join(self.types)),)

    def save_against(self, sheet: LondolonSheet, slot: int, dc: int) -> Save:
        inflicts = tuple(changed(each, escape_dc=dc) for each in self.inflicts) if self.escapable else self.inflicts
        return Save(self.save, dc, self.damage(sheet, slot), self.half, inflicts)

    def as_ability(self, sheet: LondolonSheet, slot: int) -> Ability:
        """One ray of it, as a stat block would have it. A number that is not known is 0."""
        if self.attack:
            bonus, melee, damage = spell_attack(sheet) or 0, self.attack == "melee", self.damage(sheet, slot)
            attack = Attack(
                bonus=bonus,
                melee=melee,
                ranged=not melee,
                spell=True,
                range=(self.range,) if self.range else (),
                damage=damage,
                inflicts=self.inflicts,
            )
            return Ability(name=self.name, attack=attack)
        if self.save:
            return Ability(name=self.name, save=self.save_against(sheet, slot, spell_dc(sheet) or 0))
        return Ability(name=self.name, healing=self.amount(sheet, slot) if self.gives == "healing" else None)
