"""The commands that add, change and remove combatants."""

from collections.abc import Iterable, Mapping
from itertools import starmap
from typing import Annotated, Any

from rules.core import rooms, turns
from rules.core.body import HitPoints
from rules.core.copying import changed
from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.language import names
from rules.core.language.kinds import Kind, Number, Scope, Several, Who, always, read_name
from rules.core.language.name_search import NameSearch, name_search
from rules.core.play import AnyPlay
from rules.core.roster import (
    CORE_KEYS,
    Edited,
    Entered,
    Renamed,
    Revealed,
    check_room,
    draft_of,
    enlist,
    join_fight,
    take_out,
    with_keys,
)
from rules.core.text import did_you_mean, fold, listed
from rules.core.verbs import KeyTable, verb
from rules.core.zone_verbs import AT, Placed


def _recruit(play: AnyPlay, creatures: Iterable[Creature], keys: Mapping[str, Any]) -> None:
    enlist(play, [with_keys(play, draft_of(creature), keys, fresh=True) for creature in creatures])


def _from_library(play: AnyPlay, name: str) -> Creature | None:
    creature = play.store.creature(name)
    if play.store.fault:
        play.emit(Remarked(play.store.fault))
    return creature


def _hero_called(play: AnyPlay, name: str) -> Creature:
    kept = _from_library(play, name)
    return kept if kept and kept.hero else Creature(name, play.system.blank_sheet(hero=True), hero=True)


def _name_search(scope: Scope) -> NameSearch:
    return name_search((*scope.system.bestiary().names(), *scope.store.names()))


def _creatures_fitting(typed: str, scope: Scope) -> list[str]:
    return _name_search(scope).fitting(typed)


def _note_unknown(play: AnyPlay, name: str) -> None:
    """A bare name that no library has is refused or, where a name is enough, pointed out if it looks like a slip."""
    near = _name_search(play.scope()).did_you_mean(name)
    if not play.system.name_is_enough:
        advice = near or ". Give it a number, such as hp=10, to make it up"
        raise NotUnderstood(play.store.fault or f'The library has no "{name}"{advice}')
    if near:
        play.emit(Remarked(f'The library has no "{name}", so its sheet is blank{near}'))


def _kept_heroes(scope: Scope) -> list[str]:
    kept = scope.store.listings(scope.system.sheet_format().listing)
    return [each.name for each in kept if each.hero and not names.exactly_named(scope.state, each.name)]


def _is_one_name(text: str, scope: Scope) -> bool:
    """Bare words make a name, unless they look like a key that lost its equals sign, as in `Aria hp 20`."""
    keys = {key.name for key in scope.system.keys} | {"hidden"}
    return not any(word.lower() in keys or not word[0].isalpha() for word in text.split()[1:])


def _read_names(text: str, scope: Scope) -> tuple[str, ...]:
    return tuple(read_name(name, scope) for name in text.removesuffix(",").split(", "))


def _groups(scope: Scope) -> list[str]:
    return list(dict.fromkeys(one.waiting for one in scope.state.combatants.values() if one.waiting))


CreatureKeys = Annotated[Mapping[str, Any], KeyTable(lambda system: (*system.keys, *CORE_KEYS))]
NewNames = Annotated[
    tuple[str, ...],
    Kind("NAME", lambda text, scope: (read_name(text, scope),), _kept_heroes, _is_one_name, read_bare=_read_names),
]
CreatureName = Annotated[str, Kind("NAME", read_name, joins=_is_one_name, search=_creatures_fitting)]
GroupName = Annotated[str, Kind("GROUP", read_name, _groups, joins=always)]


@verb("pc", "Add a hero, or several: pc Aria, Bron. Only the name is required.", aliases=("hero",), key="*")
def pc(play: AnyPlay, name: NewNames, *, keys: CreatureKeys) -> None:
    _recruit(play, [_hero_called(play, each) for each in name], keys)


@verb("add", "Add foes from the library, or with numbers of your own.", key="+")
def add(play: AnyPlay, count: Number = 1, name: CreatureName = "", *, keys: CreatureKeys) -> None:
    if not name:
        raise NotUnderstood("NAME is missing: add [COUNT] NAME [key=value…]")
    if count < 1:
        raise NotUnderstood(f"Cannot add {count} of anything")
    check_room(play.state, count)
    creature = _from_library(play, name) or play.system.bestiary().creature(name)
    if creature is None and count > 1 and (singular := name.removesuffix("s")) != name:
        creature = play.store.creature(singular) or play.system.bestiary().creature(singular)
    if creature is None and not keys:
        _note_unknown(play, name)
    creature = creature or Creature(name, play.system.blank_sheet(hero=False))
    _recruit(play, [changed(creature, hero=False)] * count, keys)


def _as_logged(key: str, value: object) -> str:
    """Only a short value is worth repeating."""
    if isinstance(value, bool):
        return f"{key}={'yes' if value else 'no'}"
    return f"{key}={value}" if isinstance(value, int | str | HitPoints) else key


@verb("set", "Change any of a combatant's numbers by hand.", key="=", on_selection=True)
def set_(play: AnyPlay, targets: Several, *, keys: CreatureKeys) -> None:
    if not keys:
        raise NotUnderstood("Say what to set: set WHO key=value")
    for who in targets:
        if "group" in keys and who in play.state.order:
            raise NotUnderstood(f"{play[who].name} is in the fight already, and cannot wait to enter it")
        if AT.name in keys:
            play.emit(Placed(who, keys[AT.name]))
        if others := {key: value for key, value in keys.items() if key != AT.name}:
            edited = with_keys(play, play[who], others, fresh=False)
            play.emit(Edited(edited, tuple(starmap(_as_logged, others.items()))))
        play.system.edited(play, who, keys)
    join_fight(play, targets)


@verb("remove", "Take combatants out of the encounter.", key="-", on_selection=True)
def remove(play: AnyPlay, targets: Several) -> None:
    was_up = play.state.active in targets
    for who in targets:
        take_out(play, who)
    rooms.drop_deserted(play)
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
        near = did_you_mean(group, _groups(play.scope()))
        raise NotUnderstood(f'No group called "{group}" is waiting{near}')
    play.emit(Entered(tuple(members)))
    rooms.open_up(play, group)
    join_fight(play, members)
