"""The state of an encounter. A system composes in its own `Sheet` for each combatant, and a scene."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Generic, Literal, TypeVar

from attrs import field, frozen

from rules.core.copying import changed
from rules.core.delve import Delve
from rules.core.dice import Roll
from rules.core.field import Field, Trail

PARTY = "party"
FOES = "foes"
OBJECT = "object"

# How the autopilot plays a combatant.
CUNNING, BRUTE, COWARDLY, RANDOM = TACTICS = ("cunning", "brute", "cowardly", "random")

# A combatant's serial number. Unlike a tag or a name, it never changes and is never reused in a save.
# The mark lets a save's reader find every id in an event, and check it.
Id = Annotated[int, "combatant"]
Edge = Literal["start", "end"]


@frozen
class Feature:
    """A named line of the effects language that a creature keeps."""

    name: str
    does: str
    # False for an action, of whose clauses only its choices, begun with `may`, are always there.
    standing: bool = True


@frozen(slots=False, kw_only=True)
class Sheet:
    """What a system knows about one combatant."""

    status: str = "up"
    features: tuple[Feature, ...] = ()
    # A hero's experience as counted here, and what their level shows that they had before.
    xp: int = 0
    assumed_xp: int = 0
    # The XP for beating it, if the GM gave that.
    worth: int | None = None
    items: tuple[str, ...] = ()
    # It is here only while a spell holds it, and is worth no XP.
    summoned: bool = False

    @property
    def finished(self) -> bool:
        """Out of the fight for good: the turn skips it, and `end` retires it if it is a foe."""
        return self.status == "dead"


S = TypeVar("S", bound=Sheet)
C = TypeVar("C")


@frozen(slots=False)
class Expiry:
    """An edge of the anchor's turn in a round. With no anchor, or if that turn never comes, the round's end."""

    round: int
    anchor: Id | None = None
    edge: Edge = "end"
    # Lasts "until a turn" and not for a length of time, so it does not outlive the fight.
    brief: bool = False


@frozen
class Origin:
    """The spell that made an effect, as it was cast."""

    name: str
    level: int = 0
    choice: str = ""
    dc: int | None = None


@frozen(slots=False)
class Effect:
    """A condition, or a system's note of something that will wear off."""

    name: str
    expiry: Expiry | None = None
    # Whoever caused or sustains it. A second effect with the same name, source and rules replaces the first.
    source: Id | None = None
    # Unlisted effects are bookkeeping, and are not shown as conditions.
    listed: bool = True
    # What it hangs on, such as the source's concentration.
    tie: str = ""
    # The ability and difficulty of a roll that shakes it off.
    save: tuple[str, int] | None = None
    amount: int = 0
    # Its rules, in the effects language. The game's own conditions have theirs by name as well.
    does: str = ""
    # The condition from the same source that brought it, and that it ends with.
    under: str = ""
    # The players are never told of it.
    secret: bool = False
    spell: Origin | None = None


@frozen(slots=False, kw_only=True)
class Combatant(Generic[S]):
    id: Id
    tag: str
    name: str
    # The name without its number, and the number: like monsters share a `kind`.
    kind: str
    number: int = 1
    side: str
    sheet: S
    hero: bool = False
    initiative: int | None = None
    effects: tuple[Effect, ...] = ()
    hidden: bool = False
    # The group that it waits with, until `enter`.
    waiting: str = ""
    # That group, once it has entered.
    came_with: str = ""
    # Whether `next` plays its turns, and how. With no morale given, its tactic decides.
    auto: bool = False
    tactic: str = CUNNING
    morale: int | None = None
    # For the GM alone.
    note: str = ""
    # Empty if it has not been placed, and then distance is the table's business.
    zone: str = ""

    def has(self, name: str) -> bool:
        return bool(self.effects) and any(effect.name == name for effect in self.effects)

    @property
    def conditions(self) -> list[str]:
        return list(dict.fromkeys(effect.name for effect in self.effects if effect.listed))

    @property
    def public_conditions(self) -> list[str]:
        return list(dict.fromkeys(effect.name for effect in self.effects if effect.listed and not effect.secret))

    @property
    def fighting(self) -> bool:
        """On its feet and in the fight."""
        return self.sheet.status == "up" and self.side != OBJECT and not self.waiting

    @property
    def seen(self) -> bool:
        """Whether the players may know of it."""
        return not self.hidden and not self.waiting


def in_tag_order(combatants: Iterable[Combatant[S]]) -> list[Combatant[S]]:
    """A to Z, then AA."""
    return sorted(combatants, key=lambda one: (len(one.tag), one.tag))


@frozen(slots=False)
class Creature:
    """An entry in a bestiary or library."""

    name: str
    sheet: Sheet
    hero: bool = False


@frozen
class Room:
    """What the GM has prepared of a place, besides its creatures."""

    text: str = ""
    treasure: tuple[str, ...] = ()


@frozen
class FailedSave:
    """What it takes to turn one into a success, for one who has hit points."""

    roll: Roll
    against: int
    # Its hit points now, and how it would stand had it saved.
    hp: int | None
    hp_if_saved: int | None
    status_if_saved: str
    gained: tuple[Effect, ...]


@frozen
class OpenMoment:
    """Something that has just happened to `who`, and that a feature could still answer."""

    key: str
    who: Id
    other: Id | None
    kinds: tuple[str, ...]
    amount: int
    # The round, and whose turn it was.
    turn: tuple[int, Id | None]
    # The features that have answered it.
    taken: tuple[str, ...] = ()
    save: FailedSave | None = None


@frozen(slots=False, kw_only=True)
class Encounter(Generic[S, C]):
    scene: C
    # In the order added. Reducers copy these mappings, and never change one in place.
    combatants: Mapping[Id, Combatant[S]] = field(factory=dict)
    # Those who were removed, so that whatever still refers to them can name them.
    departed: Mapping[Id, Combatant[S]] = field(factory=dict)
    # The departed whose tags and numbers stay taken until the fight ends.
    reserved: tuple[Id, ...] = ()
    # The fight's turn order. The departed keep their places, because effects end where their turns would come.
    order: tuple[Id, ...] = ()
    fight: int = 0
    round: int = 0
    active: Id | None = None
    # Those whose turn has begun, or been passed over, this round.
    acted: frozenset[Id] = frozenset()
    # Like monsters who are taking their turns along with the one who is up.
    sharing: tuple[Id, ...] = ()
    options: Mapping[str, str] = field(factory=dict)
    # What `define` has named, in the effects language.
    definitions: Mapping[str, str] = field(factory=dict)
    # In this turn: each rule that has fired, as holder, name, moment and other party, and each feature vouched for.
    fired: frozenset[tuple[Id, str, str, Id | None]] = frozenset()
    vouched: frozenset[tuple[Id, str]] = frozenset()
    open_moments: tuple[OpenMoment, ...] = ()
    # By the folded name of the group that waits there. The empty name is the place in play.
    rooms: Mapping[str, Room] = field(factory=dict)
    # What the party holds in common.
    loot: tuple[str, ...] = ()
    # The foes for whom XP has been given.
    beaten: frozenset[Id] = frozenset()
    # Each combatant's opponents in melee. It is kept the same in both directions.
    engaged: Mapping[Id, frozenset[Id]] = field(factory=dict)
    # Those who have changed zones during the turn in progress.
    trails: Mapping[Id, Trail] = field(factory=dict)
    delve: Delve | None = None
    field: Field = field(factory=Field)

    def __getitem__(self, who: Id) -> Combatant[S]:
        try:
            return self.combatants[who]
        except KeyError:
            return self.departed[who]

    def is_up(self, who: Id) -> bool:
        """Whether its turn is in progress, alone or shared."""
        return who == self.active or who in self.sharing

    def present(self) -> list[Combatant[S]]:
        """Everyone who is not waiting to enter, in tag order."""
        return in_tag_order(combatant for combatant in self.combatants.values() if not combatant.waiting)

    def lineup(self) -> list[Combatant[S]]:
        """The turn order in a fight, and otherwise the order added."""
        if self.round:
            return [self.combatants[who] for who in self.order if who in self.combatants]
        return [combatant for combatant in self.combatants.values() if not combatant.waiting]

    def opponents(self, of: Combatant[S]) -> list[Combatant[S]]:
        """Those on other sides who are still in the fight."""
        return [
            other
            for other in self.combatants.values()
            if other.side != of.side and other.side != OBJECT and not other.waiting and not other.sheet.finished
        ]

    def with_combatant(self, combatant: Combatant[S]) -> "Encounter[S, C]":
        if combatant.id in self.departed:
            return changed(self, departed={**self.departed, combatant.id: combatant})
        return changed(self, combatants={**self.combatants, combatant.id: combatant})

    def with_sheet(self, who: Id, sheet: S) -> "Encounter[S, C]":
        if who in self.departed:
            return self.with_combatant(changed(self.departed[who], sheet=sheet))
        combatants = {**self.combatants}
        combatants[who] = changed(combatants[who], sheet=sheet)
        return changed(self, combatants=combatants)

    def with_scene(self, **changes: object) -> "Encounter[S, C]":
        scene: Any = self.scene
        return changed(self, scene=changed(scene, **changes))


AnyCombatant = Combatant[Any]
AnyEncounter = Encounter[Any, Any]
