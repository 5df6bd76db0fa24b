"""A spell as data, and what it comes to for one caster and one slot."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import field, frozen

from rules.core.copying import changed
from rules.core.dice import Dice, parse_dice
from rules.core.encounter import Origin
from rules.londolon.magic import blanks
from rules.londolon.statblock import Ability, Area, Attack, Damage, Inflicted, Save, Spellcasting
from rules.londolon.state import LondolonSheet

_MENTAL = ("int", "wis", "cha")
_CANTRIP_STEPS = (1, 5, 11, 17)
_NO_CASTING = Spellcasting()
_ANYONE = LondolonSheet()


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


Changes = Mapping[str, Any]


@frozen(slots=False, kw_only=True, eq=False)
class Spell:
    """Its fields are the keys of a spell's table in TOML. Text may have `blanks`, filled in when it is cast."""

    name: str
    # None for a spell of which nothing but the name is known.
    level: int | None = None
    school: str = ""
    cost: Literal["action", "bonus", "reaction"] = "action"
    # The casting time, if it is longer than a turn.
    seconds: int = 0
    ritual: bool = False
    verbal: bool = True
    concentration: bool = False
    rounds: int | None = None
    dispellable: bool = True
    text: str = ""

    # Whom it can touch. With `area` it can have several targets. `targets` is how many, if there is a limit.
    on_self: bool = False
    area: bool = False
    targets: str = ""
    # As the range and the area of an `Ability`.
    range: int | None = None
    shape: Area | None = None
    line: bool = False
    # A test that a target must meet to be affected.
    only: str = ""

    attack: Literal["melee", "ranged", ""] = ""
    save: str = ""
    half: bool = False
    # The damage comes in full on a successful save too.
    regardless: bool = False
    # Allies need not save.
    willing: bool = False
    # Rules that its targets have only while it is being resolved, such as disadvantage on the save.
    meanwhile: str = ""

    # Notation by level of slot, or of caster for a cantrip.
    amounts: Mapping[int, str] = field(factory=dict)
    # What the amount is. For "sleep" it is the hit points of those whom it affects, the weakest first.
    gives: Literal["damage", "healing", "temporary", "vigour", "sleep", "stability"] = "damage"
    # The healing is shared out, and not given to each.
    divided: bool = False
    # With two, the amount's first dice are of the first type and the rest of the second.
    types: tuple[str, ...] = ()
    # Rays or darts at the lowest level. Each higher slot, or step of a cantrip, adds one.
    rays: int = 0

    # What it leaves on a target that it affects. `effect` is the rules of the first, which is by default its own name.
    condition: tuple[str, ...] = ()
    effect: str = ""
    until: Literal["target-start", "target-end", "user-start", "user-end"] | None = None
    # The save is repeated as each of the target's turns ends.
    repeat: bool = False
    # An action and a check against the spell's DC break free of it.
    escapable: bool = False
    # Its own clauses: `on use`, `on hit`, `on miss`, `on failed save` and `on made save`.
    does: str = ""
    # What is left to the GM.
    note: str = ""

    # What it costs to use again while it lasts, and whether it can then strike a creature twice in a turn.
    again: Literal["action", "bonus", "free"] | None = None
    repeats: bool = False
    # When it strikes again at those who stay in it.
    lingers: Literal["turn start", "turn end", ""] = ""
    # It moves with its caster, and these rules hold for the foes in it.
    aura: str = ""
    # As a reaction: what it is offered against, and what it adds to the AC that a hit has just beaten.
    answers: Literal["hit", "damage", "spell", ""] = ""
    parry: int = 0

    # Changes to these fields: from a slot up, for a choice, when it is used again, and if every target meets a test.
    upcast: Mapping[int, Changes] = field(factory=dict)
    choices: Mapping[str, Changes] = field(factory=dict)
    later: Changes = field(factory=dict)
    against: Mapping[str, Changes] = field(factory=dict)
    # A die that picks each target's choice. A face beyond the last choice picks two.
    lot: int = 0

    # Of one casting: what was chosen, and how many rounds it has run.
    choice: str = ""
    age: int = 0

    @property
    def is_automated(self) -> bool:
        effects = (self.condition, self.effect, self.does, self.answers, self.later)
        return bool(self.amounts or any(effects)) or self.gives == "stability"

    @property
    def inflicts(self) -> tuple[Inflicted, ...]:
        """With blanks unfilled. A lasting spell whose only effect is prose is a condition of its own name."""
        is_prose = (self.save or self.attack) and self.rounds and not (self.amounts or self.does)
        names = self.condition or ((self.name.lower(),) if self.effect or is_prose else ())
        rounds = None if self.until else self.rounds
        return tuple(
            Inflicted(name, rounds, self.until, self.repeat, does="" if index else self.effect)
            for index, name in enumerate(names)
        )

    def as_cast(self, slot: int, choice: str = "", *, again: bool = False) -> "Spell":
        """With no choice given, it takes the first."""
        spell = self
        for level in sorted(level for level in self.upcast if level <= slot):
            spell = changed(spell, **self.upcast[level])
        if self.choices and (choice or not self.lot):
            choice = choice or next(iter(self.choices))
            spell = changed(spell, choice=choice, **self.choices[choice])
        return changed(spell, **spell.later) if again and spell.later else spell

    def filled(self, text: str, sheet: LondolonSheet, slot: int, **more: int | str) -> str:
        if "{" not in text:
            return text
        numbers = {"slot": slot, "above": max(0, slot - (self.level or 0)), "rounds": self.age}
        mod, choice = sheet.modifier(casting_ability(sheet)), self.choice or next(iter(self.choices), "")
        return blanks.fill(text, {**numbers, "mod": mod, "choice": choice, "dc": 0, "amount": 0, **more})

    def most_targets(self, slot: int) -> int | None:
        """None if there is no limit but its area, or its rays."""
        return int(self.filled(self.targets, _ANYONE, slot)) if self.targets else None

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
        return parse_dice(self.filled(notation, sheet, slot))

    def damage(self, sheet: LondolonSheet, slot: int) -> tuple[Damage, ...]:
        dice = self.amount(sheet, slot) if self.gives == "damage" else None
        if dice is None:
            return ()
        if len(self.types) == 2:
            return Damage(Dice(dice.pools[:1]), self.types[0]), Damage(Dice(dice.pools[1:], dice.flat), self.types[1])
        return (Damage(dice, "".join(self.types)),)

    def origin(self, slot: int, dc: int | None) -> Origin:
        return Origin(self.name, slot, self.choice, dc or None)

    def conditions(self, sheet: LondolonSheet, slot: int, dc: int, amount: int = 0) -> tuple[Inflicted, ...]:
        """`inflicts`, for this casting."""
        return tuple(
            changed(
                each,
                does=self.filled(each.does, sheet, slot, dc=dc or blanks.LATER_DC, amount=amount),
                escape_dc=dc if self.escapable else None,
                spell=self.origin(slot, dc),
            )
            for each in self.inflicts
        )

    def save_against(self, sheet: LondolonSheet, slot: int, dc: int) -> Save:
        damage = () if self.attack else self.damage(sheet, slot)
        return Save(self.save, dc, damage, self.half, self.conditions(sheet, slot, dc), self.regardless)

    def as_ability(self, sheet: LondolonSheet, slot: int, dc: int | None = None) -> Ability:
        """One ray of it, as a stat block would have it. A number that is not known is 0."""
        dc = dc or spell_dc(sheet) or 0
        save = self.save_against(sheet, slot, dc) if self.save else None
        if not self.attack:
            healing = self.amount(sheet, slot) if self.gives == "healing" else None
            return Ability(name=self.name, save=save, healing=healing)
        attack = Attack(
            bonus=spell_attack(sheet) or 0,
            melee=self.attack == "melee",
            ranged=self.attack == "ranged",
            spell=True,
            range=(self.range,) if self.range else (),
            damage=self.damage(sheet, slot),
            inflicts=() if save else self.conditions(sheet, slot, dc),
        )
        return Ability(name=self.name, attack=attack, save=save)
