"""The moves that need no dice: compelling, conceding, recovering, and ending the scene."""

from collections import Counter
from typing import Annotated

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import PARTY, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.language.kinds import Count, Text, Who, one_of
from rules.core.turns import end_fight
from rules.core.verbs import verb
from rules.core.views import Tone
from rules.hippogryph.mechanics import elements, hero_points, rolls, turns
from rules.hippogryph.mechanics.elements import ElementName
from rules.hippogryph.mechanics.hero_points import set_pool
from rules.hippogryph.state import OUT, SEVERITIES, UP, HippogryphPlay, Place, Scene, State
from rules.hippogryph.verbs.actions import FREE
from rules.hippogryph.verbs.outcomes import Words


@frozen
class Compelled(PublicEvent):
    """With nobody `by`, the compel is the guide's."""

    tag = "compelled"
    who: Id
    place: Place
    by: Id | None = None
    refused: bool = False
    what: str = ""

    def tell(self, voice: Voice) -> str:
        by = "The guide" if self.by is None else voice.name(self.by)
        element = elements.where(voice, self.place, self.who)
        said = f"{by} compels {voice.name(self.who)} with {element}{', and is refused' if self.refused else ''}"
        return f"{said}: {self.what}" if self.what else said

    def tone(self) -> Tone:
        return "warn"


@frozen
class Conceded(PublicEvent):
    tag = "conceded"
    who: Id
    what: str = ""

    def apply(self, state: State) -> State:
        return state.with_sheet(self.who, changed(state[self.who].sheet, status=OUT))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} concedes" + (f": {self.what}" if self.what else "")

    def tone(self) -> Tone:
        return "bad"


@frozen
class Recovered(elements.ElementDropped):
    tag = "recovered"

    def tell(self, voice: Voice) -> str:
        return f"The complication {elements.where(voice, self.place)} has healed"

    def tone(self) -> Tone:
        return "good"


@frozen
class SceneCleared(Event):
    """Everything that lasts only a scene is gone, and those `returning` are in the next one."""

    tag = "scene-cleared"
    returning: tuple[Id, ...] = ()

    def apply(self, state: State) -> State:
        cleared = {
            who: changed(one, sheet=one.sheet.rested()) for who, one in state.combatants.items() if not one.waiting
        }
        for who in self.returning:
            cleared[who] = changed(cleared[who], sheet=changed(cleared[who].sheet, status=UP))
        return changed(state, combatants={**state.combatants, **cleared}, scene=Scene())

    def tell(self, voice: Voice) -> str:
        return "Stress and the scene's elements are cleared"


@verb("compel", "An element makes trouble: they gain a hero point, or pay one to refuse.", key="w", on_selection=True)
def compel(
    play: HippogryphPlay, who: Who, name: ElementName, what: Text = "", *, refuse: bool = False, on: Who | None = None
) -> None:
    turns.require_present(play, who)
    place, _ = elements.find_element(play.state, name, on, lambda place, _: [who, None, place.on].index(place.on))
    by = play.named if play.named is not None and play.actor.hero else None
    play.emit(Compelled(who, place, by, refuse, what))
    if by is not None:
        hero_points.spend(play, by, "to compel")
    if refuse:
        hero_points.spend(play, who, "to refuse")
    else:
        hero_points.award(play, who, 1, "for the compel")


@verb("concede", "Leave the scene before a roll, for a hero point and one per complication.", cost=FREE)
def concede(play: HippogryphPlay, what: Words = "") -> None:
    who = play.actor
    if not turns.in_scene(who):
        raise NotUnderstood(turns.absence(who))
    if awaited := rolls.awaited(play.state):
        play.forbid(f"Conceding comes before a roll. {awaited}")
    rolls.withdraw(play, who.id)
    play.emit(Conceded(who.id, what))
    hero_points.award(play, who.id, 1 + who.sheet.suffered, "for conceding")


@verb("recover", "Clear a complication.")
def recover(play: HippogryphPlay, who: Who, severity: Annotated[str, one_of(*SEVERITIES)]) -> None:
    complication = play[who].sheet.complication(severity)
    if complication is None:
        raise NotUnderstood(f"{play[who].name} has no {severity} complication")
    play.emit(Recovered(Place(complication.name, who)))


@verb("end", "End the scene: stress and its elements clear, and points owed are paid.", key="$", opens_line=True)
def end(play: HippogryphPlay) -> None:
    end_fight(play)


def close_scene(play: HippogryphPlay) -> None:
    owed = Counter(play.state.scene.owed)
    fallen = [one for one in play.state.present() if one.sheet.finished]
    play.emit(SceneCleared(tuple(one.id for one in fallen if one.hero or one.side == PARTY)))
    for who, count in owed.items():
        if who in play.state.combatants or hero_points.uses_pool(play[who]):
            hero_points.award(play, who, count, "from hostile invokes")


@verb("pool", "Set the guide's pool of hero points, which all foes share.")
def pool(play: HippogryphPlay, points: Count) -> None:
    set_pool(play, points)
