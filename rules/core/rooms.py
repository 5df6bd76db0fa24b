"""The text and treasure of a prepared group's room, which become those of the place in play when it enters."""

from typing import Annotated, Any

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import AnyEncounter, Room
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Voice
from rules.core.language.kinds import TEXT, Name, Text
from rules.core.play import AnyPlay
from rules.core.text import did_you_mean, fold, listed
from rules.core.verbs import Key, KeyTable, verb

# In place of a group's name: where the party is now.
HERE = ""
NOTHING = "none"

TREASURE = Key("treasure", TEXT, "One item that is to be found there. It may repeat.", repeats=True)
Treasure = Annotated[dict[str, Any], KeyTable(lambda system: (TREASURE,))]


def room_of(state: AnyEncounter, group: str = HERE) -> Room:
    return state.rooms.get(fold(group), Room())


@frozen
class RoomSet(Event):
    """It has a line in the log only if it is `told`."""

    tag = "room-set"
    group: str
    room: Room
    told: bool = False

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, rooms={**state.rooms, fold(self.group): self.room})

    def tell(self, voice: Voice) -> str:
        return f"{self.group or 'The room'}: {described(self.room) or 'bare'}" if self.told else ""


def described(room: Room) -> str:
    return " ".join(filter(None, (room.text, f"(Treasure: {listed(room.treasure)})" * bool(room.treasure))))


def revised(room: Room, text: str, keys: dict[str, Any]) -> Room:
    """With whatever was given in place of what it had. `none` clears either."""
    treasure = tuple(item for item in keys.get(TREASURE.name, room.treasure) if fold(item) != NOTHING)
    return Room("" if fold(text) == NOTHING else text or room.text, treasure)


def furnish(play: AnyPlay, group: str, room: Room) -> None:
    """Add a room to a group's, or to the place in play. Treasure that is still there stays."""
    if room != Room():
        old = room_of(play.state, group)
        play.emit(RoomSet(group, Room(room.text or old.text, (*old.treasure, *room.treasure)), told=True))


def drop_deserted(play: AnyPlay) -> None:
    """A room goes with the last of its group, so that a later group of that name does not inherit it."""
    for group, room in play.state.rooms.items():
        if group and room != Room() and all(fold(one.waiting) != group for one in play.state.combatants.values()):
            play.emit(RoomSet(group, Room()))


def open_up(play: AnyPlay, group: str) -> None:
    """A group has entered."""
    furnish(play, HERE, room_of(play.state, group))
    drop_deserted(play)


def leave(play: AnyPlay) -> None:
    """The fight is over, and so is the use of its room's text."""
    if (here := room_of(play.state)).text:
        play.emit(RoomSet(HERE, Room(treasure=here.treasure)))


@verb("room", "Give this place, or a waiting group's, its text and treasure. The players see neither.")
def room(play: AnyPlay, text: Text = "", *, group: Name = HERE, keys: Treasure) -> None:
    groups = [one.waiting for one in play.state.combatants.values() if one.waiting]
    if group and fold(group) not in map(fold, groups):
        raise NotUnderstood(f'No group called "{group}" is waiting{did_you_mean(group, groups)}')
    if not text and not keys:
        raise NotUnderstood('Say what is there: room "TEXT" treasure="WHAT"')
    play.emit(RoomSet(group, revised(room_of(play.state, group), text, keys), told=True))
