"""Londolon's saved types: a creature's sheet, the scene, and the record of a hit."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from attrs import field, frozen

from rules.core.body import Body
from rules.core.copying import changed, shared
from rules.core.dice import Roll
from rules.core.encounter import Combatant, Effect, Encounter, Id
from rules.core.play import Play
from rules.londolon.statblock import Ability, Damage, Section, StatBlock


@frozen(slots=False)
class Vitals:
    """The fields of a sheet that harm and healing change."""

    hp: int | None = None
    taken: int = 0
    temp_hp: int = 0
    status: str = "up"
    successes: int = 0
    failures: int = 0


@frozen
class DamagePart:
    amount: int
    type: str = ""

    def __str__(self) -> str:
        return f"{self.amount} {self.type}".rstrip()


@frozen(slots=False)
class Payload:
    """Damage before the target's defences, and the conditions that come with it."""

    hurts: tuple[DamagePart, ...] = ()
    effects: tuple[Effect, ...] = ()
    # Any of "magical", "silvered" and "adamantine".
    qualities: tuple[str, ...] = ()
    critical: bool = False

    def halved(self) -> "Payload":
        """Half of the whole, rounded down once and not for each kind of damage."""
        halves, carried = [], 0
        for hurt in self.hurts:
            half, carried = divmod(hurt.amount + carried, 2)
            halves.append(DamagePart(half, hurt.type))
        return changed(self, hurts=tuple(halves))

    def less(self, points: int) -> "Payload":
        left = []
        for hurt in self.hurts:
            left.append(DamagePart(max(0, hurt.amount - points), hurt.type))
            points = max(0, points - hurt.amount)
        return changed(self, hurts=tuple(left))

    def plus(self, other: "Payload") -> "Payload":
        return changed(self, hurts=self.hurts + other.hurts, effects=self.effects + other.effects)


@frozen
class Held:
    who: Id
    effect: Effect


@frozen(slots=False, kw_only=True)
class Shape:
    """The fields of a sheet that a form replaces."""

    hp: int | None
    max_hp: int | None
    taken: int
    ac: int | None
    speed: int
    size: str
    scores: tuple[int, ...]
    block: StatBlock
    attacks: int | None
    bonus_actions: tuple[str, ...]
    trained_skills: tuple[str, ...]
    trained_saves: tuple[str, ...]
    weapon_qualities: Mapping[str, tuple[str, ...]]


@frozen(slots=False)
class Form:
    """Another creature's shape, held while the effect of that name lasts. Then it has its `own` again."""

    name: str
    effect: str
    own: Shape


@frozen(slots=False)
class Guise:
    """A creature's shape at one moment. With no `form`, it is its own."""

    who: Id
    shape: Shape
    form: Form | None = None


@frozen(slots=False)
class HitResult:
    """What an impact changed."""

    before: Vitals
    after: Vitals
    dealt: int = 0
    # On anyone: a caster who loses concentration frees others.
    gained: tuple[Held, ...] = ()
    lost: tuple[Held, ...] = ()
    concentration_save: Roll | None = None
    # Those whose form it changed, as they were.
    guises: tuple[Guise, ...] = ()


@frozen(slots=False, kw_only=True)
class Shortfall:
    """A failed check or a missed attack, kept in case something is added to it."""

    purpose: str
    roll: Roll
    against: int
    # For an attack: its target, the attack if it is a listed one, and what the GM said of its damage.
    target: Id | None = None
    ability: Ability | None = None
    called: Damage | None = None
    extra: tuple[Damage, ...] = ()
    alternative: str = ""
    sustained: bool = False


@frozen(slots=False, kw_only=True)
class Hit:
    target: Id
    source: Id | None = None
    impact: Payload = Payload()
    # Set for an attack that hit: the damage that a miss would have dealt, and the attack roll.
    if_missed: tuple[Damage, ...] | None = None
    roll: Roll | None = None
    # By how much it beat the AC, unless no more AC could have stopped it.
    margin: int | None = None
    ranged: bool = False
    # Set for a failed save: what a success would have brought, and the conditions that it would have ended.
    if_saved: Payload | None = None
    shakes_off: tuple[Effect, ...] = ()
    # For a failed save: how much more would have made it.
    short_by: int | None = None
    # Its ability and DC, if the target has rules that might roll it again.
    save: tuple[str, int] | None = None
    # Set if nothing landed. Then `target` is whoever rolled.
    shortfall: Shortfall | None = None
    # What kind of attack or save it was, in the words of the effects language.
    kinds: tuple[str, ...] = ()
    # Its number in the save, and that of the hit which set it off, with which it is taken back.
    serial: int = 0
    cause: int = 0
    # None until it has landed.
    outcome: HitResult | None = None


@frozen
class LastSpell:
    """A spell that can still be countered: the round and turn of its casting, and what it did to each creature."""

    caster: Id
    name: str
    slot: int
    turn: tuple[int, Id | None]
    changes: tuple[Hit, ...] = ()


@frozen(slots=False, kw_only=True)
class Spent:
    """What has gone since the start of the creature's own turn."""

    action: bool = False
    bonus: bool = False
    reaction: bool = False
    moved: int = 0
    dashes: int = 0
    legendary: int = 0
    # The abilities used so far in an Attack action or a Multiattack.
    strikes: tuple[str, ...] = ()
    # What features have given and it has yet to use: actions, and attacks by name, or with no name for any weapon.
    spare: int = 0
    owed: tuple[str, ...] = ()
    # A spell cast as a bonus action leaves room only for a cantrip.
    spell: Literal["bonus", "levelled"] | None = None
    # Things due once a turn that are done, so that their reminders go.
    chores: tuple[str, ...] = ()


NOTHING_SPENT = Spent()
vitals_of = shared(Vitals)


@frozen(slots=False)
class Plan:
    """A readied action. `name` is the attack or spell, if it was given."""

    kind: Literal["attack", "spell"]
    trigger: str
    name: str = ""
    level: int | None = None


@frozen(slots=False)
class ClassLevels:
    """With no `subclass`, it has the class's usual one."""

    name: str
    level: int
    subclass: str = ""


@frozen(slots=False, kw_only=True)
class Career:
    """What the GM has said that a hero is, in lower case. What that gives is written into the rest of the sheet."""

    # In the order taken.
    classes: tuple[ClassLevels, ...] = ()
    race: str = ""
    styles: tuple[str, ...] = ()
    # Those that were chosen or found, such as invocations and magic items.
    features: tuple[str, ...] = ()
    # Its maximum follows its levels and Constitution.
    average_hp: bool = False
    # The build whose scores, weapons and spells it gains with each level.
    build: str = ""

    @property
    def level(self) -> int:
        return sum(each.level for each in self.classes)


NO_CAREER = Career()


@frozen(slots=False, kw_only=True)
class LondolonSheet(Body):
    """Every field but the body's and `block` defaults to a rested creature with nothing spent."""

    block: StatBlock = field(factory=StatBlock)
    career: Career = NO_CAREER
    form: Form | None = None
    player: str = ""
    # Passive Perception, if it was given.
    passive: int | None = None
    notes: str = ""

    # Features given by keys. `attacks` is None unless the GM said how many the Attack action makes.
    attacks: int | None = None
    bonus_actions: tuple[str, ...] = ()
    maneuvers: tuple[str, ...] = ()
    trained_skills: tuple[str, ...] = ()
    trained_saves: tuple[str, ...] = ()
    # "Magical", "silvered" and "adamantine", by the name of the attack.
    weapon_qualities: Mapping[str, tuple[str, ...]] = field(factory=dict)
    # Monsters that one command added have the same batch, and share an initiative roll.
    batch: int = 0

    temp_hp: int = 0
    successes: int = 0
    failures: int = 0
    spent: Spent = NOTHING_SPENT
    readied: Plan | None = None
    # Uses gone, by the name of a limited ability, an innate spell or a level of slot.
    used: Mapping[str, int] = field(factory=dict)
    # Pieces left, by the name of the attack. An attack that is not here is not counted.
    ammo: Mapping[str, int] = field(factory=dict)

    def modifier(self, ability: str) -> int:
        return (self.score(ability) - 10) // 2

    def ability(self, name: str) -> Ability | None:
        for ability in self.block.abilities:
            if ability.name == name:
                return ability
        return None

    def section(self, section: Section) -> list[Ability]:
        return [ability for ability in self.block.abilities if ability.section == section]

    @property
    def listed_attacks(self) -> list[Ability]:
        return [ability for ability in self.block.abilities if ability.attack]

    @property
    def vitals(self) -> Vitals:
        return vitals_of(self.hp, self.taken, self.temp_hp, self.status, self.successes, self.failures)


@frozen(slots=False, kw_only=True)
class Scene:
    round_seconds: ClassVar[int] = 6

    elapsed: int = 0
    # None until `pace` is given.
    pace: str | None = None
    # What the last command to roll did to each target, for `revise`, and the round and turn in which it did so.
    blows: tuple[Hit, ...] = ()
    struck_on: tuple[int, Id | None] = (0, None)
    last_serial: int = 0
    last_spell: LastSpell | None = None


Fighter = Combatant[LondolonSheet]
State = Encounter[LondolonSheet, Scene]
LondolonPlay = Play[LondolonSheet, Scene]


def with_fields(state: State, who: Id, **fields: Any) -> State:
    """For reducers: the state with these fields of one sheet changed."""
    return state.with_sheet(who, changed(state[who].sheet, **fields))
