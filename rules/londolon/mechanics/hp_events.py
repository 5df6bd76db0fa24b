"""The events that change hit points and status. Each carries the new figures, and words the change."""

from typing import ClassVar

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.events import Event, Harm, Voice
from rules.core.views import Tone
from rules.londolon.state import DamagePart, State, Vitals, with_fields

_SPARED = {
    "miss": "turns the hit into a miss",
    "half": "halves the damage",
    "less": "lessens the damage",
    "more": "is hit harder than that",
    "undone": "is spared what followed",
}


def death_saves(vitals: Vitals) -> str:
    return "✓" * vitals.successes + "✗" * vitals.failures


@frozen(slots=False)
class VitalsEvent(Event):
    who: Id
    after: Vitals
    # Put before the figures, where the line would not say what they are.
    unit: ClassVar[str] = ""

    def apply(self, state: State) -> State:
        return state.with_sheet(self.who, changed(state[self.who].sheet, **vars(self.after)))

    def _what(self, *, figures: bool) -> str:
        """What happened, as it follows the name."""
        raise NotImplementedError

    def tell(self, voice: Voice) -> str:
        before, after = voice.before[self.who].sheet.vitals, self.after
        changes = [
            f"temporary {before.temp_hp} → {after.temp_hp}" if before.temp_hp != after.temp_hp else "",
            f"{self.unit}{before.hp} → {after.hp}" if before.hp != after.hp else "",
            f"{after.taken} taken" if before.taken != after.taken else "",
            self._new_status(before),
        ]
        return self._line(voice, changes, figures=True)

    def announce(self, voice: Voice) -> str:
        if voice.is_open(self.who):
            return self.tell(voice)
        return self._line(voice, [self._new_status(voice.before[self.who].sheet.vitals)], figures=False)

    def _new_status(self, before: Vitals) -> str:
        if self.after.status == "dying" and (tally := death_saves(self.after)):
            return f"dying {tally}"
        return self.after.status if self.after.status != before.status else ""

    def _line(self, voice: Voice, changes: list[str], *, figures: bool) -> str:
        said = " ".join(filter(None, (voice.name(self.who), self._what(figures=figures))))
        return f"{said}: {', '.join(filter(None, changes))}" if any(changes) else said


@frozen(slots=False)
class Damaged(VitalsEvent):
    """`hurts` are what got through, and `defences` say why that is not what was rolled."""

    tag = "damaged"
    hurts: tuple[DamagePart, ...]
    source: Id | None = None
    defences: tuple[str, ...] = ()

    def _what(self, *, figures: bool) -> str:
        if not figures and self.after.status != "up":
            return "falls"
        if not figures:
            return "is hurt" if any(hurt.amount for hurt in self.hurts) else "is unharmed"
        why = f" ({', '.join(self.defences)})" if self.defences else ""
        return f"takes {' + '.join(map(str, self.hurts))}{why}"

    def tone(self) -> Tone:
        return "bad"

    def harm(self) -> Harm:
        return Harm(self.who, sum(hurt.amount for hurt in self.hurts), self.source)


@frozen
class Healed(VitalsEvent):
    tag = "healed"
    amount: int

    def _what(self, *, figures: bool) -> str:
        return f"heals {self.amount}" if figures else "is healed"

    def tone(self) -> Tone:
        return "good"


@frozen
class Bolstered(VitalsEvent):
    tag = "bolstered"

    def _what(self, *, figures: bool) -> str:
        return "gains temporary hit points" if figures else "is bolstered"

    def tone(self) -> Tone:
        return "good"


@frozen
class VitalsSet(VitalsEvent):
    """A change that is neither damage nor healing, such as a death save's."""

    tag = "vitals-set"

    def _what(self, *, figures: bool) -> str:
        return ""

    def _line(self, voice: Voice, changes: list[str], *, figures: bool) -> str:
        return super()._line(voice, changes, figures=figures) if any(changes) else ""

    def tone(self) -> Tone:
        return "warn" if self.after.status in ("dying", "dead") else "good"


@frozen
class Spared(VitalsEvent):
    """A blow was taken back. `how` is the word given to `revise`."""

    tag = "spared"
    unit = "hit points "
    how: str
    amount: int = 0
    source: Id | None = None

    def _what(self, *, figures: bool) -> str:
        return _SPARED.get(self.how, "saves after all")

    def _line(self, voice: Voice, changes: list[str], *, figures: bool) -> str:
        """A hit that lands again gives its figures then. Here they would read as healing."""
        return super()._line(voice, [] if self.how in ("more", "half", "less") else changes, figures=figures)

    def tone(self) -> Tone:
        return "good"

    def harm(self) -> Harm | None:
        return Harm(self.who, -self.amount, self.source) if self.amount else None


@frozen
class MaximumSet(Event):
    """Hit points above the new maximum are lost."""

    tag = "maximum-set"
    who: Id
    max_hp: int

    def apply(self, state: State) -> State:
        return with_fields(state, self.who, max_hp=self.max_hp, hp=min(self.max_hp, state[self.who].sheet.hp or 0))
