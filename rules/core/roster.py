"""Who is in the encounter: adding, changing and removing combatants."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from attrs import frozen

from rules.core import turns
from rules.core.copying import changed
from rules.core.encounter import FOES, OBJECT, PARTY, AnyCombatant, AnyEncounter, Combatant, Creature, Id, Sheet
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Remarked, Voice
from rules.core.language import names
from rules.core.language.catalogue import Catalogue, catalogue_of
from rules.core.language.kinds import NAME, YES_NO, Kind, Number, Scope, Several, Who, always, one_of, read_name
from rules.core.piloting.morale import PILOT_KEYS
from rules.core.play import AnyPlay
from rules.core.text import did_you_mean, fold, listed
from rules.core.verbs import Key, KeyTable, verb

MOST_COMBATANTS = 1000

CORE_KEYS = (
    Key("side", one_of(PARTY, FOES, OBJECT), "Whose side it is on. An object takes no turn."),
    Key("hidden", YES_NO, "Kept from the players' view until `reveal`."),
    Key("group", NAME, "Waits outside the fight until `enter`."),
    *PILOT_KEYS,
)


@frozen
class Added(Event):
    """Carries each whole sheet, so that no later change to a library can alter this fight."""

    tag = "added"
    combatants: tuple[Combatant[Sheet], ...]

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, combatants={**state.combatants, **{one.id: one for one in self.combatants}})

    def tell(self, voice: Voice) -> str:
        first = self.combatants[0]
        where = f", waiting with {first.waiting}" if first.waiting else ", hidden" if first.hidden else ""
        return f"Added {listed(f'{one.name} ({one.tag})' for one in self.combatants)}{where}"

    def announce(self, voice: Voice) -> str:
        return _arrival(voice, [one.id for one in self.combatants])


@frozen
class Edited(Event):
    tag = "edited"
    combatant: Combatant[Sheet]
    keys: tuple[str, ...]

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return state.with_combatant(self.combatant)

    def tell(self, voice: Voice) -> str:
        return f"{self.combatant.name}: {listed(self.keys)} set by hand"


@frozen
class Renamed(PublicEvent):
    tag = "renamed"
    who: Id
    name: str

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return state.with_combatant(changed(state[self.who], name=self.name))

    def tell(self, voice: Voice) -> str:
        return f"{voice.before[self.who].name} is now called {voice.name(self.who)}"


@frozen
class Revealed(PublicEvent):
    tag = "revealed"
    who: Id

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return state.with_combatant(changed(state[self.who], hidden=False))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} is revealed"


@frozen
class Entered(Event):
    tag = "entered"
    members: tuple[Id, ...]

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        entered = {who: changed(state[who], waiting="") for who in self.members}
        return changed(state, combatants={**state.combatants, **entered})

    def tell(self, voice: Voice) -> str:
        return f"Enter {listed(map(voice.name, self.members))}"

    def announce(self, voice: Voice) -> str:
        return _arrival(voice, self.members)


@frozen
class Removed(PublicEvent):
    tag = "removed"
    who: Id

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        staying = dict(state.combatants)
        departed = {**state.departed, self.who: staying.pop(self.who)}
        return changed(state, combatants=staying, departed=departed, reserved=(*state.reserved, self.who))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} leaves"


def _arrival(voice: Voice, members: Iterable[Id]) -> str:
    seen = [voice.name(who) for who in members if voice.after[who].seen]
    return f"Enter {listed(seen)}" if seen else ""


def next_id(state: AnyEncounter) -> Id:
    return max((0, *state.combatants, *state.departed)) + 1


def enlist(play: AnyPlay, drafts: Sequence[AnyCombatant]) -> None:
    """Add combatants, giving each an id, a tag, and a number if its `kind` needs one."""
    state = play.state
    _check_room(state, len(drafts))
    first_id = next_id(state)
    # A hero who is removed and added again is the same person, and not a second of that name.
    gone = [one for one in map(state.__getitem__, state.reserved) if not one.hero or one.name != one.kind]
    known = [*state.combatants.values(), *gone]
    taken = {fold(one.name) for one in known}
    last_number: dict[str, int] = {}
    for one in known:
        last_number[fold(one.kind)] = max(one.number, last_number.get(fold(one.kind), 0))
    kinds = [fold(draft.kind) for draft in drafts]

    added = []
    for index, (draft, kind, tag) in enumerate(zip(drafts, kinds, names.free_tags(state), strict=False)):
        number, name = last_number.get(kind, 0) + 1, draft.kind
        if number > 1 or kind in taken or kinds.count(kind) > 1:
            number = max(number, 2) if kind in taken else number
            while fold(name := f"{draft.kind} {number}") in taken:
                number += 1
        last_number[kind] = number
        taken.add(fold(name))
        added.append(changed(draft, id=first_id + index, tag=tag, name=name, number=number))
    play.emit(Added(tuple(added)))
    _join_fight(play, [one.id for one in added])


def _check_room(state: AnyEncounter, count: int) -> None:
    if len(state.combatants) + count > MOST_COMBATANTS:
        raise NotUnderstood(f"The limit is {MOST_COMBATANTS:,} combatants")


def _join_fight(play: AnyPlay, members: Iterable[Id]) -> None:
    placed = set(play.state.order)
    joining = [who for who in members if who not in placed and not play[who].waiting and play[who].side != OBJECT]
    if play.state.round and joining:
        play.system.join(play, joining)


def with_keys(play: AnyPlay, combatant: AnyCombatant, keys: Mapping[str, Any], *, fresh: bool) -> AnyCombatant:
    combatant = changed(
        combatant,
        side=keys.get("side", combatant.side),
        hidden=keys.get("hidden", combatant.hidden),
        waiting=keys.get("group", combatant.waiting),
        initiative=keys.get("init", combatant.initiative),
        auto=keys.get("auto", combatant.auto),
        tactic=keys.get("tactic", combatant.tactic),
        morale=keys.get("morale", combatant.morale),
    )
    return changed(combatant, sheet=play.system.equip(play, combatant, keys, fresh=fresh))


def draft_of(creature: Creature) -> AnyCombatant:
    """A creature as a combatant that has no id or tag yet."""
    side = PARTY if creature.hero else FOES
    return Combatant(
        id=0, tag="", name=creature.name, kind=creature.name, side=side, sheet=creature.sheet, hero=creature.hero
    )


def _recruit(play: AnyPlay, creature: Creature, count: int, keys: Mapping[str, Any]) -> None:
    enlist(play, [with_keys(play, draft_of(creature), keys, fresh=True) for _ in range(count)])


def _from_library(play: AnyPlay, name: str) -> Creature | None:
    creature = play.shelf.creature(name)
    if play.shelf.fault:
        play.emit(Remarked(play.shelf.fault))
    return creature


def _catalogue(scope: Scope) -> Catalogue:
    return catalogue_of((*scope.system.bestiary().names(), *scope.shelf.names()))


def _creatures_fitting(typed: str, scope: Scope) -> list[str]:
    return _catalogue(scope).fitting(typed)


def _kept_heroes(scope: Scope) -> list[str]:
    kept = scope.shelf.listings(scope.system.scribe().listing)
    return [each.name for each in kept if each.hero and not names.exactly_named(scope.state, each.name)]


def _is_one_name(text: str, scope: Scope) -> bool:
    """Bare words make a name, unless they look like a key that lost its equals sign, as in `Aria hp 20`."""
    keys = {key.name for key in scope.system.keys} | {"hidden"}
    return not any(word.lower() in keys or not word[0].isalpha() for word in text.split()[1:])


def _groups(scope: Scope) -> list[str]:
    return list(dict.fromkeys(one.waiting for one in scope.state.combatants.values() if one.waiting))


CreatureKeys = Annotated[Mapping[str, Any], KeyTable(lambda system: (*system.keys, *CORE_KEYS))]
NewName = Annotated[str, Kind("NAME", read_name, _kept_heroes, joins=_is_one_name)]
CreatureName = Annotated[str, Kind("NAME", read_name, joins=_is_one_name, search=_creatures_fitting)]
GroupName = Annotated[str, Kind("GROUP", read_name, _groups, joins=always)]


@verb("pc", "Add a hero. Only the name is required.", aliases=("hero",), key="*")
def pc(play: AnyPlay, name: NewName, *, keys: CreatureKeys) -> None:
    kept = _from_library(play, name)
    blank = Creature(name, play.system.blank_sheet(hero=True), hero=True)
    _recruit(play, kept if kept and kept.hero else blank, 1, keys)


@verb("add", "Add foes from the library, or with numbers of your own.", key="+")
def add(play: AnyPlay, count: Number = 1, name: CreatureName = "", *, keys: CreatureKeys) -> None:
    if not name:
        raise NotUnderstood("NAME is missing: add [COUNT] NAME [key=value…]")
    if count < 1:
        raise NotUnderstood(f"Cannot add {count} of anything")
    _check_room(play.state, count)
    creature = _from_library(play, name) or play.system.bestiary().creature(name)
    if creature is None and count > 1 and (singular := name.removesuffix("s")) != name:
        creature = play.shelf.creature(singular) or play.system.bestiary().creature(singular)
    if creature is None and not keys and not play.system.name_is_enough:
        if play.shelf.fault:
            raise NotUnderstood(play.shelf.fault)
        near = _catalogue(Scope(play.system, play.state, play.shelf)).did_you_mean(name)
        raise NotUnderstood(f'The library has no "{name}"{near or ". Give it a number, such as hp=10, to make it up"}')
    creature = creature or Creature(name, play.system.blank_sheet(hero=False))
    _recruit(play, changed(creature, hero=False), count, keys)


@verb("set", "Change any of a combatant's numbers by hand.", key="=", on_selection=True)
def set_(play: AnyPlay, targets: Several, *, keys: CreatureKeys) -> None:
    if not keys:
        raise NotUnderstood("Say what to set: set WHO key=value")
    for who in targets:
        if "group" in keys and who in play.state.order:
            raise NotUnderstood(f"{play[who].name} is in the fight already, and cannot wait to enter it")
        play.emit(Edited(with_keys(play, play[who], keys, fresh=False), tuple(keys)))
        play.system.edited(play, who, keys)
    _join_fight(play, targets)


@verb("remove", "Take combatants out of the encounter.", key="-", on_selection=True)
def remove(play: AnyPlay, targets: Several) -> None:
    was_up = play.state.active in targets
    for who in targets:
        play.system.leave(play, who)
        play.emit(Removed(who))
    if was_up:
        turns.finish_turn(play)
        turns.hand_on(play)


@verb("rename", "Give a combatant another name. Its tag stays.")
def rename(play: AnyPlay, who: Who, name: Annotated[str, Kind("NAME", read_name, joins=always)]) -> None:
    namesake = names.exactly_named(play.state, name)
    if namesake and namesake.id != who:
        raise NotUnderstood(f"There is a {namesake.name} already")
    play.emit(Renamed(who, name))


@verb("reveal", "Show hidden combatants to the players.", key=";", on_selection=True)
def reveal(play: AnyPlay, targets: Several) -> None:
    hidden = [who for who in targets if play[who].hidden]
    if not hidden:
        raise NotUnderstood(f"Not hidden: {listed(play[who].name for who in targets)}")
    for who in hidden:
        play.emit(Revealed(who))


@verb("enter", "Bring in a prepared group.")
def enter(play: AnyPlay, group: GroupName) -> None:
    members = [one.id for one in play.state.combatants.values() if fold(one.waiting) == fold(group)]
    if not members:
        near = did_you_mean(group, _groups(Scope(play.system, play.state, play.shelf)))
        raise NotUnderstood(f'No group called "{group}" is waiting{near}')
    play.emit(Entered(tuple(members)))
    _join_fight(play, members)
