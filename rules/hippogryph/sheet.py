"""A character: attributes, skills, elements, stress and complications."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

from rules.core.copying import changed
from rules.core.encounter import Sheet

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
class Character(Sheet):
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

    @property
    def finished(self) -> bool:
        return self.status == OUT

    def boxes(self, track: Track) -> Boxes:
        return self.mental if track == "mental" else self.physical

    def defends_with(self, track: Track) -> tuple[str, ...]:
        return ("wis",) if track == "mental" else self.defence

    def with_boxes(self, track: Track, boxes: Boxes) -> "Character":
        return changed(self, mental=boxes) if track == "mental" else changed(self, physical=boxes)

    def complication(self, severity: str) -> Element | None:
        return next((element for element in self.elements if element.severity == severity), None)

    def free_slots(self) -> list[str]:
        if not self.takes_complications:
            return []
        taken = [element.severity for element in self.elements]
        return [each for each in SEVERITIES if each not in taken]

    def rested(self) -> "Character":
        """As it begins a new scene: no stress, and only the elements that last."""
        return changed(
            self,
            physical=Boxes(self.physical.size),
            mental=Boxes(self.mental.size),
            elements=tuple(element for element in self.elements if element.lasting),
            suffered=0,
        )
