"""The events that change hit points, subdual damage and status."""

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Roll
from rules.core.encounter import Id
from rules.core.events import Event, Harm, PublicEvent, Voice
from rules.core.views import Tone
from rules.orlandia.state import UNCONSCIOUS, UP, OrlandiaSheet, State


@frozen(kw_only=True)
class _VitalsChanged(Event):
    """`roll` and `amount` say what happened, and the rest is how the combatant stands after it."""

    who: Id
    amount: int
    # Left out when the amount was simply given.
    roll: Roll | None = None
    # The type of damage, and whatever else was said of it.
    kind: str = ""
    hp: int | None = None
    taken: int = 0
    subdual: int = 0
    status: str = UP

    def apply(self, state: State) -> State:
        sheet: OrlandiaSheet = state[self.who].sheet
        sheet = changed(sheet, hp=self.hp, taken=self.taken, subdual=self.subdual, status=self.status)
        return state.with_sheet(self.who, sheet)

    def _told(self, voice: Voice, verb: str) -> str:
        before: OrlandiaSheet = voice.before[self.who].sheet
        arithmetic = f" ({self.roll})" if self.roll and str(self.roll) != str(self.amount) else ""
        if self.subdual != before.subdual:
            figures = f"{self.subdual} subdual" + ("" if self.hp is None else f" against {self.hp} hp")
        else:
            figures = f"{self.taken} taken in all" if self.hp is None else f"{before.hp} → {self.hp}"
        amount = f"{self.amount} {self.kind}".rstrip()
        return f"{voice.name(self.who)} {verb} {amount}{arithmetic}: {figures}{self._new_status(voice)}"

    def _new_status(self, voice: Voice) -> str:
        return "" if self.status == voice.before[self.who].sheet.status else f", {self.status}"


@frozen(kw_only=True)
class Hurt(_VitalsChanged):
    tag = "hurt"
    source: Id | None = None
    # Whether this is what brought the combatant down.
    felled: bool = False

    def tell(self, voice: Voice) -> str:
        return self._told(voice, "takes")

    def announce(self, voice: Voice) -> str:
        seen = "is hurt" if self.amount else "is unharmed"
        what = f"takes {self.amount} {self.kind}".rstrip() if voice.is_open(self.who) else seen
        return f"{voice.name(self.who)} {what}{self._new_status(voice)}"

    def tone(self) -> Tone:
        return "bad"

    def harm(self) -> Harm:
        return Harm(self.who, self.amount, self.source)


@frozen(kw_only=True)
class Healed(_VitalsChanged):
    tag = "healed"

    def tell(self, voice: Voice) -> str:
        return self._told(voice, "heals")

    def announce(self, voice: Voice) -> str:
        amount = f" {self.amount}" if voice.is_open(self.who) else ""
        return f"{voice.name(self.who)} heals{amount}{self._new_status(voice)}"

    def tone(self) -> Tone:
        return "good"


@frozen
class Stabilized(PublicEvent):
    tag = "stabilized"
    who: Id

    def apply(self, state: State) -> State:
        sheet: OrlandiaSheet = state[self.who].sheet
        return state.with_sheet(self.who, changed(sheet, status=UNCONSCIOUS))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} stops bleeding, and is still unconscious"

    def tone(self) -> Tone:
        return "good"
