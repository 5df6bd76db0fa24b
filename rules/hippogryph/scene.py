"""What a scene holds besides its characters: its elements, the open roll, and hits still to be absorbed."""

from typing import Literal

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Bonus, Roll
from rules.core.encounter import FOES, PARTY, Combatant, Encounter, Id
from rules.core.play import Play
from rules.hippogryph.sheet import Character, Element, Track

Action = Literal["attack", "advantage", "overcome"]
Outcome = Literal["failure", "tie", "success", "critical"]
CRITICAL_FACE = 20


def outcome_of(margin: int, face: int | None, opposing_face: int | None) -> Outcome:
    """From the actor's side. A lone natural 20 wins whatever the totals, and two of them tie."""
    if face == CRITICAL_FACE:
        return "tie" if opposing_face == CRITICAL_FACE else "critical"
    if opposing_face == CRITICAL_FACE or margin < 0:
        return "failure"
    return "success" if margin else "tie"


@frozen
class Place:
    """Where an element is found: its name, and who it is on. With nobody, it is on the scene."""

    name: str
    on: Id | None = None


@frozen(slots=False)
class Effort:
    """One end of a roll. The `bonuses` are kept apart from the roll so that a re-roll can add them again."""

    who: Id
    roll: Roll
    bonuses: tuple[Bonus, ...] = ()
    invoked: tuple[Place, ...] = ()

    @property
    def from_invokes(self) -> tuple[Bonus, ...]:
        names = {place.name for place in self.invoked}
        return tuple(bonus for bonus in self.bonuses if bonus[0] in names)


@frozen
class Aim:
    """What an action is for."""

    action: Action
    # Whoever is attacked.
    target: Id | None = None
    track: Track = "physical"
    # The stress that a hit will do, if it was called out with the attack.
    stress: int | None = None
    # The element that an advantage is on, and whether it has yet to be created.
    element: Place | None = None
    new: bool = False

    @property
    def subject(self) -> Id | None:
        """Whoever it is done to: the target, or the bearer of the element."""
        return self.element.on if self.element else self.target


@frozen(slots=False)
class Contest:
    """A roll that is open: an actor against a defender or, with none, against a difficulty."""

    aim: Aim
    actor: Effort
    defender: Effort | None = None
    difficulty: int = 0
    secret: bool = False
    # The defender has said that they will not invoke on the roll as it is.
    let_stand: bool = False

    @property
    def against(self) -> int:
        return self.defender.roll.total if self.defender else self.difficulty

    @property
    def margin(self) -> int:
        return self.actor.roll.total - self.against

    @property
    def outcome(self) -> Outcome:
        return "success" if self.needs_no_roll else outcome_of(self.margin, *self.faces)

    @property
    def faces(self) -> tuple[int | None, int | None]:
        """The actor's die and the defender's, where they were seen."""
        return self.actor.roll.natural, self.defender.roll.natural if self.defender else None

    @property
    def decided_by_faces(self) -> bool:
        """Whether a natural 20 has made the totals count for nothing."""
        return CRITICAL_FACE in self.faces

    @property
    def needs_no_roll(self) -> bool:
        return self.defender is None and self.difficulty == 0

    @property
    def succeeds(self) -> bool:
        return self.outcome in ("success", "critical")

    @property
    def efforts(self) -> tuple[Effort, ...]:
        return (self.actor, self.defender) if self.defender else (self.actor,)

    @property
    def invoked(self) -> tuple[Place, ...]:
        return self.actor.invoked + self.defender.invoked if self.defender else self.actor.invoked

    def facing(self, who: Id) -> Id | None:
        """Whoever is at the other end of the roll."""
        return next((effort.who for effort in self.efforts if effort.who != who), None)

    def with_effort(self, effort: Effort) -> "Contest":
        return changed(self, actor=effort) if effort.who == self.actor.who else changed(self, defender=effort)

    def involves(self, who: Id) -> bool:
        return who == self.aim.subject or any(effort.who == who for effort in self.efforts)


@frozen
class Hit:
    target: Id
    amount: int
    track: Track = "physical"
    source: Id | None = None


@frozen(slots=False)
class Scene:
    elements: tuple[Element, ...] = ()
    # It stays while its hits are absorbed, so that replies can still restate it.
    contest: Contest | None = None
    hits: tuple[Hit, ...] = ()
    # Those who have used their action this round.
    spent: frozenset[Id] = frozenset()
    # How far the guide's pool stands from one point for each hero.
    pool_shift: int = 0
    # One entry for each hero point that is paid when the scene ends.
    owed: tuple[Id, ...] = ()

    @property
    def pending(self) -> Literal["roll", "absorb"] | None:
        return "absorb" if self.hits else "roll" if self.contest else None

    @property
    def open_roll(self) -> Contest | None:
        return None if self.hits else self.contest


State = Encounter[Character, Scene]
Table = Play[Character, Scene]
Member = Combatant[Character]


def camp(member: Member) -> str:
    """The side whose free invokes someone shares."""
    return PARTY if member.side == PARTY else FOES


def other_camp(member: Member) -> str:
    return FOES if member.side == PARTY else PARTY
