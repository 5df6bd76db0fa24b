"""The state of a delve: its theme, how far the party has come, and the choice before it."""

from typing import TYPE_CHECKING

from attrs import frozen

if TYPE_CHECKING:
    from rules.core.encounter import AnyCombatant, AnyEncounter

GOING, WON, LOST = "going", "won", "lost"
FIGHT, HAZARD, FIND, PARLEY, LAIR = "fight", "hazard", "find", "parley", "lair"
# The marks on a full clock.
MOST_MARKS = 6


@frozen
class Feature:
    """Something in a zone that can be used once. It `does` one of crush, snare and mend."""

    does: str
    text: str
    zone: str


@frozen(kw_only=True)
class Site:
    """A place where a scene can happen. Each kind uses only some of the fields."""

    kind: str
    name: str
    text: str = ""
    # What can be made out from the fork before it.
    sign: str = ""
    zones: tuple[str, ...] = ()
    difficult: str = ""
    feature: Feature | None = None
    # Each way to go about it: a skill, and what the hero does.
    tries: tuple[tuple[str, str], ...] = ()
    harm: str = ""
    treasure: str = ""
    item: str = ""
    secret: str = ""


@frozen(kw_only=True)
class Theme:
    """A theme file, with one system's foes. Each foe is written as it would be after `add`."""

    name: str
    title: str
    opening: str
    goal: str
    victory: str
    clock: str
    leader: str
    bands: tuple[tuple[str, ...], ...] = ()
    leaders: tuple[str, ...] = ()
    lair: Site
    sites: tuple[Site, ...]


@frozen
class Choice:
    """`act` names what it does. A check is made by `who` with `skill`, harder by `shift`, and a way leads to `site`."""

    act: str
    label: str
    detail: str = ""
    who: int | None = None
    skill: str = ""
    shift: int = 0
    site: Site | None = None
    default: bool = False


@frozen(slots=False, kw_only=True)
class Delve:
    theme: Theme
    difficulty: str
    scenes: int
    # As they set out. Foes are sized for these, so that wounds tell, and so do levels and loot.
    party: "tuple[AnyCombatant, ...]"
    # One for each scene after the first.
    visited: tuple[Site, ...] = ()
    # Empty during a fight, and once it has ended.
    choices: tuple[Choice, ...] = ()
    # The party is a little late already, so that a short cut is always worth something.
    marks: int = 1
    knows_secret: bool = False
    # The feature of the fight in progress, until it is used.
    feature: Feature | None = None
    # GOING until its end has been told, which may be a step after the party falls.
    ending: str = GOING

    @property
    def scene(self) -> int:
        return 1 + len(self.visited)

    def status(self, state: "AnyEncounter") -> str:
        members = (one for one in state.combatants.values() if one.side == self.party[0].side)
        standing = any(one.fighting and not one.sheet.summoned for one in members)
        return LOST if self.ending == GOING and not standing else self.ending

    def summary(self, state: "AnyEncounter") -> dict[str, object]:
        """Its part of the `state` query."""
        return {
            "theme": self.theme.name,
            "difficulty": self.difficulty,
            "scene": self.scene,
            "scenes": self.scenes,
            "kind": self.visited[-1].kind if self.visited else "entrance",
            "status": self.status(state),
            "clock": self.marks,
            "choices": [{"label": each.label, "detail": each.detail, "default": each.default} for each in self.choices],
        }
