"""Hippogryph's saved types: a character's sheet, and the scene with its open roll and hits."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

from rules.core.copying import changed
from rules.core.dice import Bonus, Roll
from rules.core.encounter import FOES, PARTY, Combatant, Encounter, Id, Sheet
from rules.core.play import Play

Track = Literal["physical", "mental"]
TRACKS: tuple[Track, ...] = ("physical", "mental")
# How much of a hit each complication absorbs.
SEVERITIES = {"mild": 2, "moderate": 4, "severe": 6}
UP = "up"
OUT = "out"


@frozen(slots=False)
class Element:
    """Something true of the scene or a character. `party` and `foes` count each side's free invokes."""

    name: str
    party: int = 0
    foes: int = 0
    # Part of a character, so it outlives the scene.
    lasting: bool = False
    # The slot that it fills, if it is a complication.
    severity: str = ""
    # Where on the scene it lies, if not everywhere.
    zones: tuple[str, ...] = ()

    def lying_on(self, zone: str) -> "Element":
        return changed(self, zones=(*self.zones, zone)) if zone and zone not in self.zones else self

    def free(self, camp: str) -> int:
        return self.party if camp == "party" else self.foes

    def granting(self, camp: str, more: int) -> "Element":
        return changed(self, party=self.party + more) if camp == "party" else changed(self, foes=self.foes + more)


@frozen(slots=False)
class Boxes:
    size: int = 3
    marked: int = 0

    @property
    def free(self) -> int:
        return max(0, self.size - self.marked)


@frozen
class Approach:
    """One of a character's usual ways to attack: the attributes and skills that it adds."""

    traits: tuple[str, ...]
    mental: bool = False

    @property
    def track(self) -> Track:
        return "mental" if self.mental else "physical"


@frozen(slots=False, kw_only=True)
class HippogryphSheet(Sheet):
    attributes: Mapping[str, int] = field(factory=dict)
    skills: Mapping[str, int] = field(factory=dict)
    attacks: tuple[Approach, ...] = ()
    # What it adds to a physical defence, unless the roll says otherwise.
    defence: tuple[str, ...] = ("dex",)
    elements: tuple[Element, ...] = ()
    physical: Boxes = Boxes()
    mental: Boxes = Boxes()
    takes_complications: bool = False
    # Complications taken in this scene, which conceding pays for.
    suffered: int = 0
    hero_points: int = 0
    # Stress that an effect will take in its place.
    temp_hp: int = 0

    @property
    def finished(self) -> bool:
        return self.status == OUT

    def boxes(self, track: Track) -> Boxes:
        return self.mental if track == "mental" else self.physical

    def defends_with(self, track: Track) -> tuple[str, ...]:
        return ("wis",) if track == "mental" else self.defence

    def with_boxes(self, track: Track, boxes: Boxes) -> "HippogryphSheet":
        return changed(self, mental=boxes) if track == "mental" else changed(self, physical=boxes)

    def complication(self, severity: str) -> Element | None:
        return next((element for element in self.elements if element.severity == severity), None)

    def free_slots(self) -> list[str]:
        if not self.takes_complications:
            return []
        taken = [element.severity for element in self.elements]
        return [each for each in SEVERITIES if each not in taken]

    @property
    def share_left(self) -> float:
        """Of what it can absorb on its weaker track."""
        taken = sum(SEVERITIES[each.severity] for each in self.elements if each.severity)
        slack = sum(SEVERITIES[severity] for severity in self.free_slots())
        tracks = [(boxes.free + slack, boxes.size + slack + taken) for boxes in (self.physical, self.mental)]
        return 0.0 if self.finished else min((left / most for left, most in tracks if most), default=1.0)

    def rested(self) -> "HippogryphSheet":
        """As it begins a new scene: no stress, and only the elements that last."""
        return changed(
            self,
            physical=Boxes(self.physical.size),
            mental=Boxes(self.mental.size),
            elements=tuple(element for element in self.elements if element.lasting),
            suffered=0,
            temp_hp=0,
        )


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
    # Those of the bonuses that conditions and features gave.
    from_effects: tuple[Bonus, ...] = ()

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
    # The zone that the element is to lie on.
    zone: str = ""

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
    def opposition(self) -> Effort | None:
        """The defence that counts. One who steps in against a difficulty cannot lower it."""
        outdone = self.defender and self.difficulty and self.defender.roll.total < self.difficulty
        return None if outdone and CRITICAL_FACE not in self.faces[1:] else self.defender

    @property
    def against(self) -> int:
        return opposition.roll.total if (opposition := self.opposition) else self.difficulty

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


State = Encounter[HippogryphSheet, Scene]
HippogryphPlay = Play[HippogryphSheet, Scene]
Fighter = Combatant[HippogryphSheet]


def camp(member: Fighter) -> str:
    """The side whose free invokes someone shares."""
    return PARTY if member.side == PARTY else FOES


def other_camp(member: Fighter) -> str:
    return FOES if member.side == PARTY else PARTY
