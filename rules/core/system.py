"""`System`, the base class of every game. A system owns turn order, budget and harm."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from itertools import filterfalse
from pkgutil import iter_modules
from types import MappingProxyType, ModuleType
from typing import Any

from rules.core.autopilot.tactics import Tactics
from rules.core.encounter import OBJECT, C, Combatant, Effect, Encounter, Id, S
from rules.core.events import Event, Ordered
from rules.core.features.vocabulary import Vocabulary
from rules.core.language.kinds import Scope
from rules.core.library.creature_store import CreatureStore
from rules.core.library.sheet_format import SheetFormat
from rules.core.options import Option
from rules.core.play import Play
from rules.core.solo_rules import SoloRules
from rules.core.system_views import SystemViews
from rules.core.verbs import Choices, Key, Verb


def modules_in(package: ModuleType, first: str = "") -> list[ModuleType]:
    """Every module of a package. Those named in `first` lead, so that their verbs do in menus."""
    names = dict.fromkeys((*first.split(), *(found.name for found in iter_modules(package.__path__))))
    return [import_module(f"{package.__name__}.{name}") for name in names]


class System(SystemViews[S, C]):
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
    # The words of the effects language that it has. See `features.standard`.
    vocabulary = Vocabulary()
    # By class, what brings an object from an older save or library up to date as it is read.
    upgrades: Mapping[type, Callable[[Any], Any]] = MappingProxyType({})
    # What `Event.harm` counts.
    harm_unit = "damage"

    def __init__(self, add_ons: Sequence[ModuleType] = ()) -> None:
        """`add_ons` are the modules that every system has. They are built on this class, so it cannot list them."""
        self._add_ons = add_ons

    # Tables, gathered from the modules.

    def _declared(self) -> list[Any]:
        modules = (*self._add_ons, *self.modules)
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

    def bestiary(self) -> CreatureStore:
        """The creatures that come with the system."""
        return CreatureStore()

    def roams(self, sheet: S) -> bool:
        """Whether solo mode may draw this creature of the bestiary as a random foe."""
        return True

    def sheet_format(self) -> SheetFormat[S]:
        """What the library needs to know about the system's sheets."""
        return self.scribe()

    def scribe(self) -> SheetFormat[S]:
        """The older name of `sheet_format`, which a system may still override."""
        return SheetFormat()

    @cached_property
    def tactics(self) -> Tactics[S, C]:
        """How the autopilot picks among `choices`. Import them in here, so that opening a save does not."""
        return Tactics()

    @cached_property
    def solo(self) -> SoloRules[S, C]:
        """What solo play needs. Import it in here too."""
        return SoloRules()

    # Hooks, called while a command is decided. They may roll, emit and refuse.

    def each_actor(self, play: Play[S, C]) -> Iterable[tuple[Id, Mapping[str, Any]]]:
        """Of several who were named before the colon, each who takes part, with the arguments that are its share."""
        return [(who, play.command.arguments) for who in play.command.actors]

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
        play.emit(Ordered((*play.state.order, *joining)))

    def leave(self, play: Play[S, C], who: Id) -> None:
        """Before a combatant is removed."""

    def edited(self, play: Play[S, C], who: Id, keys: Mapping[str, Any]) -> None:
        """After the GM has set these keys by hand."""

    def effect_lifted(self, play: Play[S, C], who: Id, effect: Effect) -> None:
        """After an effect has ended, for whatever reason."""

    # Queries.

    def implied_verb(self, scope: Scope, word: str) -> Verb | None:
        """For a command whose first word is no verb: the verb of which that word begins the arguments."""
        return None

    def level_of(self, hero: Combatant[S]) -> int | None:
        """A hero's level, if the system has levels and it is known."""
        return None

    def xp_for_level(self, hero: Combatant[S], level: int) -> int | None:
        """The XP with which this hero reaches a level, or None if there is no such level."""
        return None

    def xp_worth(self, foe: Combatant[S]) -> int:
        """The XP for beating it."""
        return foe.sheet.worth or 0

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


AnySystem = System[Any, Any]
