"""What an event is, and the few that belong to no one topic."""

from typing import ClassVar

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Roll
from rules.core.encounter import PARTY, AnyEncounter, Id
from rules.core.views import Tone

SUCCESSES = frozenset({"hit", "critical", "success"})


class Voice:
    """What an event may draw on to word itself: the state on either side of it, and people's names."""

    def __init__(self, before: AnyEncounter, after: AnyEncounter) -> None:
        self.before = before
        self.after = after
        self.named_unseen = False

    def name(self, who: Id) -> str:
        """Always name combatants through this: a line that names an unseen one is kept from the players."""
        combatant = self.after[who]
        self.named_unseen |= not combatant.seen
        return combatant.name

    def is_open(self, who: Id | None) -> bool:
        """Whether the players may know this combatant's numbers."""
        return who is not None and self.after[who].side == PARTY


@frozen
class Harm:
    """Harm done, in the system's own unit. A negative amount takes back harm reported earlier."""

    target: Id
    amount: int
    source: Id | None = None


@frozen
class Event:
    """A fact. `tag` and the field names are the save format: never rename one, or change a default."""

    tag: ClassVar[str]
    # Headings stand out in the log and in reports.
    heading: ClassVar[bool] = False
    # Set on an event that comes before each command that a program gives. Replay divides a long step at these.
    cue: ClassVar[bool] = False

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        """The reducer. It never rolls, reads an option or looks anything up."""
        return state

    def tell(self, voice: Voice) -> str:
        """One line for the GM's log, or nothing."""
        return ""

    def announce(self, voice: Voice) -> str:
        """One line for the players. Nothing by default, so that a new event cannot leak."""
        return ""

    def tone(self) -> Tone:
        return "plain"

    def harm(self) -> Harm | None:
        return None

    def means(self) -> tuple[Id, str] | None:
        """Who uses a spell or ability, and its name. The recap puts the harm that follows down to it."""
        return None


@frozen
class PublicEvent(Event):
    """An event whose line holds nothing that the players may not know."""

    def announce(self, voice: Voice) -> str:
        return self.tell(voice)


@frozen(slots=False)
class Tested(Event):
    """A roll against a number. Replies, odds and reports all read this, so every system emits it."""

    tag = "tested"
    who: Id
    # What was tried, such as "Scimitar" or "Dex save".
    purpose: str
    roll: Roll
    # None if the GM ruled on the outcome without giving the number.
    against: int | None
    outcome: str
    # What the number is, such as "AC" or "DC".
    label: str = ""
    target: Id | None = None
    attack: bool = False
    secret: bool = False
    # The target's own roll, if that is where `against` came from.
    opposing: Roll | None = None
    # The last test again, as it stands after a change. A tally counts one test, with the latest outcome.
    restated: bool = False

    def tell(self, voice: Voice) -> str:
        number = "" if self.against is None else f" vs {self.label} {self.opposing or self.against}".replace("  ", " ")
        return f"{self._subject(voice)}: {self.roll}{number}, {self.outcome}"

    def announce(self, voice: Voice) -> str:
        total = f"{self.roll.total}, " if voice.is_open(self.who) else ""
        return f"{self._subject(voice)}: {total}{self.outcome}"

    def _subject(self, voice: Voice) -> str:
        target = "" if self.target is None else f" → {voice.name(self.target)}"
        return f"{voice.name(self.who)}{target}, {self.purpose}"

    def tone(self) -> Tone:
        return "warn" if self.outcome == "critical" else "plain"


@frozen
class Remarked(Event):
    """A word from the rules to the GM that changes nothing, such as an assumption that was made."""

    tag = "remarked"
    text: str

    def tell(self, voice: Voice) -> str:
        return self.text

    def tone(self) -> Tone:
        return "dim"


@frozen
class Overruled(Event):
    tag = "overruled"
    rule: str

    def tell(self, voice: Voice) -> str:
        return f"GM's ruling, despite: {self.rule}"

    def tone(self) -> Tone:
        return "warn"


@frozen
class Ordered(Event):
    """A new turn order. Those in `passed` joined it too late for this round."""

    tag = "ordered"
    order: tuple[Id, ...]
    passed: tuple[Id, ...] = ()

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, order=self.order, acted=state.acted.union(self.passed))
