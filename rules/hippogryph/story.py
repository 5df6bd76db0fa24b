"""The moves that need no dice: compelling, conceding, recovering, and ending the scene."""

from collections import Counter
from typing import Annotated

from attrs import frozen

from rules.core import turns
from rules.core.copying import changed
from rules.core.encounter import PARTY, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.language.kinds import Text, Who, one_of
from rules.core.verbs import verb
from rules.core.views import Tone
from rules.hippogryph import elements, order, points, rolls
from rules.hippogryph.actions import FREE
from rules.hippogryph.elements import ElementName
from rules.hippogryph.outcomes import Words
from rules.hippogryph.scene import Place, Scene, State, Table
from rules.hippogryph.sheet import OUT, SEVERITIES, UP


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
    play: Table, who: Who, name: ElementName, what: Text = "", *, refuse: bool = False, on: Who | None = None
) -> None:
    order.require_present(play, who)
    place, _ = elements.find_element(play.state, name, on, lambda place, _: [who, None, place.on].index(place.on))
    by = play.named if play.named is not None and play.actor.hero else None
    play.emit(Compelled(who, place, by, refuse, what))
    if by is not None:
        points.spend(play, by, "to compel")
    if refuse:
        points.spend(play, who, "to refuse")
    else:
        points.award(play, who, 1, "for the compel")


@verb("concede", "Leave the scene before a roll, for a hero point and one per complication.", cost=FREE)
def concede(play: Table, what: Words = "") -> None:
    who = play.actor
    if not order.in_scene(who):
        raise NotUnderstood(order.absence(who))
    if awaited := rolls.awaited(play.state):
        play.forbid(f"Conceding comes before a roll. {awaited}")
    rolls.withdraw(play, who.id)
    play.emit(Conceded(who.id, what))
    points.award(play, who.id, 1 + who.sheet.suffered, "for conceding")


@verb("recover", "Clear a complication.")
def recover(play: Table, who: Who, severity: Annotated[str, one_of(*SEVERITIES)]) -> None:
    complication = play[who].sheet.complication(severity)
    if complication is None:
        raise NotUnderstood(f"{play[who].name} has no {severity} complication")
    play.emit(Recovered(Place(complication.name, who)))


@verb("end", "End the scene: stress and its elements clear, and points owed are paid.", key="$", opens_line=True)
def end(play: Table) -> None:
    turns.end_fight(play)


def close_scene(play: Table) -> None:
    owed = Counter(play.state.scene.owed)
    fallen = [one for one in play.state.present() if one.sheet.finished]
    play.emit(SceneCleared(tuple(one.id for one in fallen if one.hero or one.side == PARTY)))
    for who, count in owed.items():
        if who in play.state.combatants or points.uses_pool(play[who]):
            points.award(play, who, count, "from hostile invokes")
