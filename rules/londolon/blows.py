"""What a roll does to one target, and the record of it that lets `revise` take it back."""

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Roll
from rules.core.encounter import Effect, Id
from rules.londolon.statblock import Damage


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
class Hurt:
    amount: int
    type: str = ""

    def __str__(self) -> str:
        return f"{self.amount} {self.type}".rstrip()


@frozen(slots=False)
class Impact:
    """Damage before the target's defences, and the conditions that come with it."""

    hurts: tuple[Hurt, ...] = ()
    effects: tuple[Effect, ...] = ()
    # Any of "magical", "silvered" and "adamantine".
    qualities: tuple[str, ...] = ()
    critical: bool = False

    def halved(self) -> "Impact":
        """Half of the whole, rounded down once and not for each kind of damage."""
        halves, carried = [], 0
        for hurt in self.hurts:
            half, carried = divmod(hurt.amount + carried, 2)
            halves.append(Hurt(half, hurt.type))
        return changed(self, hurts=tuple(halves))

    def plus(self, other: "Impact") -> "Impact":
        return changed(self, hurts=self.hurts + other.hurts, effects=self.effects + other.effects)


@frozen
class Held:
    who: Id
    effect: Effect


@frozen(slots=False)
class Outcome:
    """What an impact changed."""

    before: Vitals
    after: Vitals
    dealt: int = 0
    # On anyone: a caster who loses concentration frees others.
    gained: tuple[Held, ...] = ()
    lost: tuple[Held, ...] = ()
    concentration_save: Roll | None = None


@frozen(slots=False, kw_only=True)
class Blow:
    target: Id
    source: Id | None = None
    impact: Impact = Impact()
    # Set for an attack that hit: the damage that a miss would have dealt, and the attack roll.
    if_missed: tuple[Damage, ...] | None = None
    roll: Roll | None = None
    # By how much it beat the AC, unless no more AC could have stopped it.
    margin: int | None = None
    ranged: bool = False
    # Set for a failed save: what a success would have brought, and the conditions that it would have ended.
    if_saved: Impact | None = None
    shakes_off: tuple[Effect, ...] = ()
    # None until it has landed.
    outcome: Outcome | None = None
