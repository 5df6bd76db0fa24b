"""Carrying creatures from fight to fight: `keep`, `party` and `encounter`."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from attrs import evolve, frozen

from rules.core import rooms, roster
from rules.core.copying import changed
from rules.core.encounter import AnyCombatant, Creature, Id, Room
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.language import names
from rules.core.language.kinds import SEVERAL, YES_NO, Kind, Name, Scope, Text, always, one_of, read_name, read_text
from rules.core.library import transfer
from rules.core.library.creature_store import Band
from rules.core.loot import Looted
from rules.core.play import AnyPlay
from rules.core.text import did_you_mean, either, fold, listed, shorten
from rules.core.verbs import verb
from rules.core.views import Tone


@frozen
class Kept(Event):
    """The rules touch no file: whoever saves this event also writes what it holds to the library."""

    tag = "kept"
    creatures: tuple[Creature, ...] = ()
    band: Band | None = None
    # The names that the library had already.
    replaced: tuple[str, ...] = ()

    def tell(self, voice: Voice) -> str:
        what = listed(creature.name for creature in self.creatures)
        if self.band:
            members = listed(dict.fromkeys(one.name for one in self.band.members))
            what = f'{members} as the {"party" if self.band.is_party else "encounter"} "{self.band.name}"'
        return f"Kept {what} in the library" + (f", replacing {listed(self.replaced)}" if self.replaced else "")

    def tone(self) -> Tone:
        return "dim"


@frozen
class Chosen:
    """Whom to keep, and whether they were named as a group, which may have only one member."""

    members: tuple[Id, ...]
    as_group: bool


def _read_chosen(text: str, scope: Scope) -> Chosen:
    members = scope.several(text)
    members = tuple(who for who in members if not scope.state[who].sheet.summoned) or members
    return Chosen(members, len(members) > 1 or names.find_group(scope.state, text) is not None)


def _sources(scope: Scope) -> list[str]:
    return [*scope.store.parties(), *scope.store.saves()]


ChosenOnes = Annotated[Chosen, Kind("WHO", _read_chosen, SEVERAL.suggest, joins=always)]
# Completion goes by the first argument, and a named party is likelier than a save.
From = Annotated[str, evolve(one_of("from"), suggest=lambda scope: [*scope.store.parties(), "from"])]
Source = Annotated[str, Kind("NAME|SAVE", read_text, _sources, joins=always)]
EncounterName = Annotated[str, Kind("NAME", read_name, lambda scope: scope.store.encounters(), joins=always)]


@verb("keep", "Put creatures in the library. With as=, several make a named party or encounter.", on_selection=True)
def keep(play: AnyPlay, who: ChosenOnes, *, as_: Name = "", text: Text = "", keys: rooms.Treasure) -> None:
    if (text or keys) and not as_:
        raise NotUnderstood("text= and treasure= belong to an encounter: name it with as=")
    if as_ and (who.as_group or text or keys):
        old = play.store.band(as_)
        band = Band(as_, transfer.packed(play.system, play.state, who.members))
        room = Room() if band.is_party else rooms.room_of(play.state, play[who.members[0]].waiting)
        band = changed(band, room=rooms.revised(room, text, keys))
        play.emit(Kept(band=band, replaced=(old.name,) if old else ()))
        return
    creatures: dict[str, Creature] = {}
    for member in who.members:
        if fold(name := as_ or _library_name(play[member])) not in creatures:
            (one,) = transfer.packed(play.system, play.state, [member])
            creatures[fold(name)] = Creature(name, play.system.sheet_format().unaffected(one.sheet), one.hero)
    replaced = [namesake.name for name in creatures if (namesake := play.store.creature(name))]
    play.emit(Kept(tuple(creatures.values()), replaced=tuple(replaced)))


def _library_name(one: AnyCombatant) -> str:
    return one.name if one.hero else transfer.plain_name(one)


@verb("party", "Bring in a named party, or the heroes of another save as they stand.")
def party(play: AnyPlay, from_: From = "", source: Source = "") -> None:
    if not source:
        known = either(play.store.parties())
        raise NotUnderstood("Say which: party NAME, or party from SAVE" + (f". The library has {known}" * bool(known)))
    # A party and a save may share a name, and then the word `from` picks the save.
    for look in (_saved_heroes, _kept_party) if from_ else (_kept_party, _saved_heroes):
        if members := look(play, source):
            _bring(play, members)
            return
    near = did_you_mean(source, _sources(play.scope()))
    raise NotUnderstood(play.store.fault or f'There is no party or save called "{shorten(source, 80)}"{near}')


def _kept_party(play: AnyPlay, name: str) -> Sequence[AnyCombatant]:
    band = play.store.band(name)
    return [one for one in band.members if one.hero or band.is_party] if band else ()


def _saved_heroes(play: AnyPlay, source: str) -> Sequence[AnyCombatant]:
    state = play.store.saved(source)
    if state is None:
        return ()
    heroes = [one.id for one in state.combatants.values() if one.hero]
    if not heroes:
        raise NotUnderstood(f'The save "{shorten(source, 80)}" has no heroes')
    if state.loot and not any(one.hero for one in play.state.combatants.values()):
        play.emit(Looted(state.loot, new=False))
    return transfer.packed(play.system, state, heroes)


@verb("encounter", "Bring in a prepared encounter from the library.")
def encounter(play: AnyPlay, name: EncounterName, *, group: Name = "", hidden: Annotated[bool, YES_NO] = False) -> None:
    band = play.store.band(name)
    if band is None:
        near = did_you_mean(name, play.store.encounters())
        raise NotUnderstood(play.store.fault or f'The library has no encounter called "{shorten(name)}"{near}')
    _bring(
        play, (one if one.hero else changed(one, waiting=group, hidden=hidden or one.hidden) for one in band.members)
    )
    rooms.furnish(play, group, band.room)


def _bring(play: AnyPlay, members: Iterable[AnyCombatant]) -> None:
    """Nobody wants two of one hero, so those who are here already stay as they are."""
    coming: list[AnyCombatant] = []
    here: list[str] = []
    for one in members:
        if one.hero and (namesake := names.exactly_named(play.state, one.name)) and namesake.hero:
            here.append(one.name)
        else:
            coming.append(one)
    already = f"{listed(here)} {'is' if len(here) == 1 else 'are'} here already"
    if not coming:
        raise NotUnderstood(already)
    arriving = transfer.unpacked(play, coming, roster.next_id(play.state))
    roster.enlist(play, [one if one.hero else roster.with_keys(play, one, {}, fresh=True) for one in arriving])
    if here:
        play.emit(Remarked(already))
