"""The seam between the core and a game. A system owns turn order, budget and harm."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse
from types import ModuleType
from typing import Any, Generic

from rules.core import effects, events, options, roster, roster_verbs, table, turns
from rules.core.chances import odds
from rules.core.encounter import OBJECT, C, Combatant, Effect, Encounter, Id, S
from rules.core.events import Event
from rules.core.history import amending, undoing
from rules.core.library import keeping
from rules.core.library.scribe import Scribe
from rules.core.library.shelf import Shelf
from rules.core.options import Option
from rules.core.piloting import autopilot, pilot
from rules.core.piloting.tactics import Tactics
from rules.core.play import Play
from rules.core.verbs import Choices, Key, Verb
from rules.core.views import Health, Line, Offer, Panel

_CORE_MODULES = (
    *(events, turns, roster, roster_verbs, keeping, effects, table, options),
    *(undoing, amending, autopilot, pilot, odds),
)


class System(ABC, Generic[S, C]):
    """Subclass this in `rules/NAME/system.py`, and set `SYSTEM` there to the subclass. The registry makes one."""

    name: str
    title: str
    sheet_type: type[S]
    # The modules that hold its verbs, events and options. A verb replaces a core one of the same name.
    modules: Sequence[ModuleType]
    # What `pc`, `add` and `set` accept.
    keys: Sequence[Key]
    # Flags and keys that every verb with a cost accepts. Their values are in `play.command.riders`.
    riders: Sequence[Key] = ()
    # Conditions to suggest. Any other name is allowed too.
    conditions: Sequence[str] = ()
    # Others that its rules know, such as second spellings.
    other_conditions: Sequence[str] = ()
    # The verbs whose keys stay in view at the foot of the screen.
    hinted: Sequence[str] = ("attack", "damage", "heal", "condition")
    # Whether `add` takes an unknown name with no keys.
    name_is_enough = False
    # What `Event.harm` counts.
    harm_unit = "damage"

    def __init__(self, add_ons: Sequence[ModuleType] = ()) -> None:
        """`add_ons` are modules for every system that are built on the core, which therefore cannot list them."""
        self._add_ons = add_ons

    # Tables, gathered from the modules.

    def _declared(self) -> list[Any]:
        modules = (*_CORE_MODULES, *self._add_ons, *self.modules)
        return [value for module in modules for value in vars(module).values()]

    @cached_property
    def verbs(self) -> Mapping[str, Verb]:
        """By name, and by alias."""
        named = {each.name: each for each in self._declared() if isinstance(each, Verb)}
        return named | {alias: each for each in named.values() for alias in each.aliases}

    @cached_property
    def events(self) -> Mapping[str, type[Event]]:
        by_tag: dict[str, type[Event]] = {}
        for each in self._declared():
            is_event = isinstance(each, type) and issubclass(each, Event) and "tag" in vars(each)
            if is_event and by_tag.setdefault(each.tag, each) is not each:
                raise TypeError(f"Two events are tagged {each.tag}")
        return by_tag

    @cached_property
    def options(self) -> Mapping[str, Option]:
        return {each.name: each for each in self._declared() if isinstance(each, Option)}

    # Creatures.

    @abstractmethod
    def initial_state(self) -> Encounter[S, C]: ...

    @abstractmethod
    def blank_sheet(self, *, hero: bool) -> S: ...

    @abstractmethod
    def equip(self, play: Play[S, C], combatant: Combatant[S], keys: Mapping[str, Any], *, fresh: bool) -> S:
        """The combatant's sheet with the keys applied. A `fresh` one is not in the state yet, and has no id."""

    def bestiary(self) -> Shelf:
        """The creatures that come with the system."""
        return Shelf()

    def roams(self, sheet: S) -> bool:
        """Whether solo mode may draw this creature of the bestiary as a random foe."""
        return True

    def scribe(self) -> Scribe[S]:
        """What the library needs to know about the system's sheets."""
        return Scribe()

    @cached_property
    def tactics(self) -> Tactics[S, C]:
        """How the autopilot picks among `choices`. Import them in here, so that opening a save does not."""
        return Tactics()

    # Hooks, called while a command is decided. They may roll, emit and refuse.

    def permit(self, play: Play[S, C]) -> None:
        """Before each command."""

    def settle(self, play: Play[S, C]) -> None:
        """After each command."""

    def let_stand(self, play: Play[S, C]) -> None:
        """Settle whatever a roll has left open in the plainest way, so that `odds` can see the harm that it does."""

    def open_round(self, play: Play[S, C]) -> None:
        """A round has begun, the first included, and nobody is up yet. Set the order here."""

    def close_round(self, play: Play[S, C]) -> None:
        """The round's last turn is over."""

    def begin_turn(self, play: Play[S, C], who: Id) -> None:
        """After effects that last until the start of this turn have ended."""

    def end_turn(self, play: Play[S, C], who: Id) -> None:
        """Before effects that last until the end of this turn end."""

    def end_fight(self, play: Play[S, C]) -> None:
        """Before the fallen are retired."""

    def join(self, play: Play[S, C], joining: Sequence[Id]) -> None:
        """Put newcomers into the order of a fight that is under way."""
        play.emit(turns.Ordered((*play.state.order, *joining)))

    def leave(self, play: Play[S, C], who: Id) -> None:
        """Before a combatant is removed."""

    def edited(self, play: Play[S, C], who: Id, keys: Mapping[str, Any]) -> None:
        """After the GM has set these keys by hand."""

    def effect_lifted(self, play: Play[S, C], who: Id, effect: Effect) -> None:
        """After an effect has ended, for whatever reason."""

    # Queries.

    def takes_turn(self, combatant: Combatant[S]) -> bool:
        return not combatant.sheet.finished and combatant.side != OBJECT

    def queue(self, state: Encounter[S, C]) -> Iterable[Id]:
        """Those whose turns are still to come this round, soonest first. The core skips any who cannot take one."""
        return filterfalse(state.acted.__contains__, state.order)

    @abstractmethod
    def choices(self, state: Encounter[S, C]) -> Choices | None:
        """Who must decide now and what they may do, or None if nobody must. It includes passing the turn."""

    @abstractmethod
    def combatant_fields(self, state: Encounter[S, C], combatant: Combatant[S]) -> dict[str, Any]:
        """What the `state` query adds for a combatant."""

    def scene_fields(self, state: Encounter[S, C]) -> dict[str, Any]:
        """What the `state` query adds at the top."""
        return {}

    # Views, for the panes.

    @abstractmethod
    def health(self, combatant: Combatant[S]) -> Health: ...

    def rank(self, state: Encounter[S, C], combatant: Combatant[S]) -> str:
        """Up to four characters that say where a combatant stands in the order."""
        return "" if combatant.initiative is None else str(combatant.initiative)

    def marks(self, state: Encounter[S, C], combatant: Combatant[S]) -> Line:
        """What follows health in the Initiative pane. Conditions are added after it."""
        return [] if combatant.sheet.status == "up" else [(combatant.sheet.status, "bad")]

    def public_marks(self, state: Encounter[S, C], combatant: Combatant[S]) -> Line:
        """The marks of a foe that the players may see, beside its conditions. None by default, so none can leak."""
        return ()

    @abstractmethod
    def sheet_lines(self, state: Encounter[S, C], combatant: Combatant[S]) -> Sequence[Line]:
        """The Combatant pane, with what matters most first: it may have only ten lines of 38 columns."""

    @abstractmethod
    def budget_lines(self, state: Encounter[S, C], combatant: Combatant[S]) -> Sequence[Line]:
        """What is left to spend. The pane lists the actions that it can buy underneath."""

    @abstractmethod
    def can_afford(self, state: Encounter[S, C], combatant: Combatant[S], action: Verb) -> bool: ...

    def by_cost(self, state: Encounter[S, C], combatant: Combatant[S], actions: Sequence[Verb]) -> dict[str, list[str]]:
        """The budget pane's lists: each cost, and the words for those of these actions that it buys."""
        lists: dict[str, list[str]] = {}
        for action in actions:
            lists.setdefault(action.cost, []).append(action.name)
        return lists

    def shortcuts(self, state: Encounter[S, C], combatant: Combatant[S]) -> Sequence[Offer]:
        """The combatant's numbered abilities, on the `SHORTCUT_KEYS`."""
        return ()

    def offers(self, state: Encounter[S, C]) -> Sequence[Offer]:
        """Choices and reminders that apply just now. Their keys, "enter" among them, come before all others."""
        return ()

    def panels(self, state: Encounter[S, C]) -> Sequence[Panel]:
        return ()

    def appraisal(self, state: Encounter[S, C]) -> Sequence[Line]:
        """How hard the foes are for the party, if the system has a measure of that."""
        return ()

    def clock(self, state: Encounter[S, C]) -> str:
        """Game time, for the header."""
        return ""


AnySystem = System[Any, Any]
