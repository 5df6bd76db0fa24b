"""What happens in a delve, beside what the system's own rules do."""

from typing import Any

from attrs import frozen

from rules.core.copying import changed
from rules.core.delve import WON, Choice, Delve, Site, Theme
from rules.core.encounter import AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.field import Field
from rules.core.views import Tone


def delve_of(state: AnyEncounter) -> Delve:
    if state.delve is None:
        raise NotUnderstood("No delve is under way: delve begins one")
    return state.delve


def _with(state: AnyEncounter, **changes: Any) -> AnyEncounter:
    return changed(state, delve=changed(delve_of(state), **changes))


@frozen
class DelveBegan(PublicEvent):
    """It carries the whole theme, so that no later change to the file can alter this delve."""

    tag = "delve-began"
    heading = True
    theme: Theme
    difficulty: str
    scenes: int

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        party = tuple(state.present())
        return changed(
            state, delve=Delve(theme=self.theme, difficulty=self.difficulty, scenes=self.scenes, party=party)
        )

    def tell(self, voice: Voice) -> str:
        return self.theme.title


@frozen
class SceneBegan(PublicEvent):
    tag = "delve-scene-began"
    heading = True
    site: Site

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return _with(state, visited=(*delve_of(state).visited, self.site), feature=self.site.feature)

    def tell(self, voice: Voice) -> str:
        return f"Scene {delve_of(voice.after).scene}: {self.site.name}"


@frozen
class Narrated(PublicEvent):
    tag = "delve-narrated"
    text: str
    mood: Tone = "plain"

    def tell(self, voice: Voice) -> str:
        return self.text

    def tone(self) -> Tone:
        return self.mood


@frozen
class ChoicesPosed(Event):
    tag = "delve-choices-posed"
    choices: tuple[Choice, ...]

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return _with(state, choices=self.choices)


@frozen
class ChoiceMade(PublicEvent):
    tag = "delve-choice-made"
    label: str

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return _with(state, choices=())

    def tell(self, voice: Voice) -> str:
        return f"› {self.label}"

    def tone(self) -> Tone:
        return "accent"


@frozen
class ClockMarked(PublicEvent):
    """`marks` is how many there now are."""

    tag = "delve-clock-marked"
    marks: int

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return _with(state, marks=self.marks)

    def tell(self, voice: Voice) -> str:
        before, theme = delve_of(voice.before).marks, delve_of(voice.after).theme
        change = "harder" if self.marks > before else "easier"
        return f"{theme.clock} {before} → {self.marks}: the last fight will be {change}"

    def tone(self) -> Tone:
        return "warn"


@frozen
class SecretLearned(PublicEvent):
    tag = "delve-secret-learned"
    text: str

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return _with(state, knows_secret=True)

    def tell(self, voice: Voice) -> str:
        return self.text

    def tone(self) -> Tone:
        return "good"


@frozen
class FeatureUsed(Event):
    tag = "delve-feature-used"
    who: Id

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        bare = Field(tuple(changed(zone, feature="") for zone in state.field.zones))
        return _with(changed(state, field=bare), feature=None)


@frozen
class DelveEnded(PublicEvent):
    tag = "delve-ended"
    heading = True
    ending: str

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return _with(state, ending=self.ending, choices=(), feature=None)

    def tell(self, voice: Voice) -> str:
        delve = delve_of(voice.after)
        return (
            "The delve is won" if self.ending == WON else f"The delve is lost, in scene {delve.scene} of {delve.scenes}"
        )
