"""The events of a hit: it lands, and is then absorbed or takes its target out."""

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.events import Event, Harm, PublicEvent, Voice
from rules.core.views import Tone
from rules.hippogryph import elements
from rules.hippogryph.scene import Hit, State
from rules.hippogryph.sheet import OUT, Boxes, Element


def _without_hit(state: State, hit: Hit) -> State:
    if hit not in state.scene.hits:
        return state
    hits = list(state.scene.hits)
    hits.remove(hit)
    return changed(state, scene=changed(state.scene, hits=tuple(hits)))


@frozen
class HitLanded(Event):
    """A hit that waits for its target to choose how to absorb it."""

    tag = "hit-landed"
    hit: Hit

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, hits=(*state.scene.hits, self.hit)))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.hit.target)} must absorb {self.hit.amount} {self.hit.track} stress"

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if voice.is_open(self.hit.target) else ""

    def tone(self) -> Tone:
        return "warn"


@frozen
class Absorbed(Event):
    """`marked` is how many of the track's boxes are marked afterwards."""

    tag = "absorbed"
    hit: Hit
    marked: int

    def apply(self, state: State) -> State:
        who, track = self.hit.target, self.hit.track
        sheet = state[who].sheet
        return _without_hit(state, self.hit).with_sheet(
            who, sheet.with_boxes(track, Boxes(sheet.boxes(track).size, self.marked))
        )

    def tell(self, voice: Voice) -> str:
        hit = self.hit
        size = voice.after[hit.target].sheet.boxes(hit.track).size
        return f"{voice.name(hit.target)} absorbs {hit.amount} {hit.track} stress: {self.marked} of {size} boxes marked"

    def announce(self, voice: Voice) -> str:
        who = self.hit.target
        return self.tell(voice) if voice.is_open(who) else f"{voice.name(who)} takes {self.hit.track} stress"

    def tone(self) -> Tone:
        return "bad"

    def harm(self) -> Harm:
        return Harm(self.hit.target, self.hit.amount, self.hit.source)


@frozen
class Complicated(PublicEvent):
    tag = "complicated"
    who: Id
    element: Element

    def apply(self, state: State) -> State:
        state = elements.with_element(state, self.who, self.element)
        sheet = state[self.who].sheet
        return state.with_sheet(self.who, changed(sheet, suffered=sheet.suffered + 1))

    def tell(self, voice: Voice) -> str:
        taken = f'a {self.element.severity} complication, "{self.element.name}"'
        return f"{voice.name(self.who)} takes {taken}, with {elements.free_invokes(self.element)}"

    def tone(self) -> Tone:
        return "bad"


@frozen
class TakenOut(Event):
    tag = "taken-out"
    hit: Hit

    def apply(self, state: State) -> State:
        who = self.hit.target
        return _without_hit(state, self.hit).with_sheet(who, changed(state[who].sheet, status=OUT))

    def tell(self, voice: Voice) -> str:
        return f"{self.announce(voice)} by {self.hit.amount} {self.hit.track} stress"

    def announce(self, voice: Voice) -> str:
        return f"{voice.name(self.hit.target)} is taken out"

    def tone(self) -> Tone:
        return "bad"

    def harm(self) -> Harm:
        return Harm(self.hit.target, self.hit.amount, self.hit.source)
