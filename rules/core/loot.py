"""Treasure and other things carried. An item is the GM's own words, and a number that opens them is how many."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Dice, parse_dice
from rules.core.encounter import FOES, PARTY, AnyEncounter, Id, Room
from rules.core.errors import Ambiguous, NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.language.kinds import WHO, Kind, Scope, always, read_text
from rules.core.language.names import starts_a_word
from rules.core.play import AnyPlay
from rules.core.rooms import HERE, RoomSet, room_of
from rules.core.text import either, fold, listed, shorten
from rules.core.verbs import verb
from rules.core.views import Tone

# Who has an item: a combatant, or None for the party in common.
Owner = Id | None

# Matches "3 potions of healing" and "2x potion", parting the count, the noun and the rest.
_SEVERAL = re.compile(r"(\d{1,4}) ?[x×]? (.+?)((?: of | \().*)?", re.ASCII)
_COINS = re.compile(r"(\d{1,9}|\d{1,3}(?:,\d{3}){1,2}) ?([cseg]p|pp|gold|silver|copper)", re.ASCII | re.IGNORECASE)
_POTION = re.compile(r"\b(?:potion|elixir|draught|salve)", re.IGNORECASE)
_HEALING = re.compile(r"\b(?:heal|cur[ei])", re.IGNORECASE)
_DICE = re.compile(r"\b\d{1,2}d\d{1,3}(?: ?\+ ?\d{1,3})?\b", re.ASCII)


def items_of(state: AnyEncounter, owner: Owner) -> tuple[str, ...]:
    return state.loot if owner is None else tuple(state[owner].sheet.items)


def _with_items(state: AnyEncounter, owner: Owner, items: Iterable[str]) -> AnyEncounter:
    if owner is None:
        return changed(state, loot=tuple(items))
    return state.with_sheet(owner, changed(state[owner].sheet, items=tuple(items)))


@frozen
class Looted(Event):
    """Items that are not `new` were the party's already."""

    tag = "looted"
    items: tuple[str, ...]
    to: Id | None = None
    new: bool = True

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return _with_items(state, self.to, (*items_of(state, self.to), *self.items))

    def tell(self, voice: Voice) -> str:
        owner = "The party" if self.to is None else voice.name(self.to)
        return f"{owner} {'gets' if self.new else 'has'} {listed(counted(self.items))}"

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if self.to is None or voice.is_open(self.to) else ""

    def tone(self) -> Tone:
        return "good"


@frozen
class ItemGone(Event):
    """`left` takes its place, if it was one of several. Only one that is `spent` has a line in the log."""

    tag = "item-gone"
    item: str
    owner: Id | None = None
    left: str = ""
    spent: bool = False

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        items = list(items_of(state, self.owner))
        items[items.index(self.item)] = self.left
        return _with_items(state, self.owner, filter(None, items))

    def tell(self, voice: Voice) -> str:
        owner = "The party" if self.owner is None else voice.name(self.owner)
        return f"{owner} parts with {self.item}" if self.spent else ""


def counted(items: Iterable[str]) -> list[str]:
    """For showing: coins of a kind are added up, and other things that repeat are counted."""
    coins: Counter[str] = Counter()
    others: Counter[str] = Counter()
    for item in items:
        if money := _COINS.fullmatch(item):
            coins[money[2].lower()] += int(money[1].replace(",", ""))
        else:
            others[item] += 1
    return [
        *(f"{total:,} {coin}" for coin, total in coins.items()),
        *(item if count == 1 else f"{item} ×{count}" for item, count in others.items()),
    ]


def one_and_the_rest(item: str) -> tuple[str, str]:
    """Part "3 potions of healing" into "potion of healing" and "2 potions of healing"."""
    if not (several := _SEVERAL.fullmatch(item)):
        return item, ""
    left, noun, rest = int(several[1]) - 1, several[2], several[3] or ""
    one = noun.removesuffix("s") + rest
    return one, f"{left} {noun}{rest}" if left > 1 else one * left


def give(play: AnyPlay, item: str, to: Owner = None) -> None:
    play.emit(Looted((item,), to))


def spend(play: AnyPlay, item: str, owner: Owner) -> None:
    """Use up one of an item that `find` gave."""
    play.emit(ItemGone(item, owner, one_and_the_rest(item)[1]))


def _within_reach(state: AnyEncounter, who: Id) -> list[Owner]:
    return [who, None] if state[who].side == PARTY else [who]


def reachable(state: AnyEncounter, who: Id) -> list[str]:
    """The names of what a combatant could use: their own things, then the party's."""
    return [one_and_the_rest(item)[0] for owner in _within_reach(state, who) for item in items_of(state, owner)]


def _fitting(items: Sequence[str], text: str) -> list[str]:
    wanted = fold(text)
    exact = [item for item in items if wanted in (fold(item), fold(one_and_the_rest(item)[0]))]
    return exact or [item for item in items if all(starts_a_word(item, word) for word in wanted.split())]


def _only(items: Sequence[str], text: str) -> str:
    kinds = {fold(one_and_the_rest(item)[0]): item for item in reversed(items)}
    if len(kinds) > 1:
        raise Ambiguous(f'"{shorten(text)}" could be {either(dict.fromkeys(items))}')
    return items[0]


def find(state: AnyEncounter, who: Id, text: str) -> tuple[str, Owner] | None:
    """The item within a combatant's reach that these words mean, and whose it is."""
    for owner in _within_reach(state, who):
        if items := _fitting(items_of(state, owner), text):
            return _only(items, text), owner
    return None


def heals(item: str) -> bool:
    return bool(_POTION.search(item) and _HEALING.search(item))


def healing_of(item: str, potions: Mapping[str, str]) -> Dice | None:
    """What a healing potion gives back: dice written in its name, or those of the first word of `potions` in it."""
    if not heals(name := fold(item)):
        return None
    written = _DICE.search(name)
    return parse_dice(written[0] if written else next(dice for word, dice in potions.items() if word in name))


def use(play: AnyPlay, item: str, owner: Owner) -> str:
    """A potion is used up, and anything else is kept. Gives the name of the one that was used."""
    if not _POTION.search(item):
        return item
    spend(play, item, owner)
    return one_and_the_rest(item)[0]


def names_an_item(text: str, scope: Scope) -> bool:
    return scope.actor is not None and bool(_fitting(reachable(scope.state, scope.actor), text))


def _unclaimed(state: AnyEncounter) -> list[Id]:
    """Fallen foes who still carry something."""
    foes = (*state.present(), *state.departed.values())
    return [one.id for one in foes if one.sheet.items and one.side == FOES and one.sheet.status != "up"]


def lying_about(state: AnyEncounter) -> list[str]:
    """What a bare `loot` would take: the room's treasure, and what the fallen carried."""
    return [*room_of(state).treasure, *(item for who in _unclaimed(state) for item in items_of(state, who))]


def remind(play: AnyPlay) -> None:
    if items := lying_about(play.state):
        play.emit(Remarked(f"There for the taking, with loot: {listed(counted(items))}"))


def _take_everything(play: AnyPlay, to: Owner) -> None:
    if not (items := lying_about(play.state)):
        raise NotUnderstood('No treasure lies here. Say what was found: loot "WHAT" [to=WHO]')
    if (room := room_of(play.state)).treasure:
        play.emit(RoomSet(HERE, Room(room.text)))
    for who in _unclaimed(play.state):
        for item in items_of(play.state, who):
            play.emit(ItemGone(item, who))
    play.emit(Looted(tuple(items), to))


def _read_owner(text: str, scope: Scope) -> tuple[Owner]:
    return (None if fold(text) == PARTY else scope.one(text),)


# In a tuple, since None is an owner too.
Whose = Annotated[tuple[Owner, ...], Kind("WHO", _read_owner, lambda scope: [*WHO.suggest(scope), PARTY])]
CARRIED = Kind("ITEM", read_text, lambda s: () if s.actor is None else reachable(s.state, s.actor), joins=names_an_item)
Item = Annotated[str, Kind('"WHAT"', read_text, lambda scope: scope.state.loot, joins=always)]


@verb("loot", "Record treasure, or alone take what lies here. from= hands it on, and `spent` strikes it off.")
def loot(play: AnyPlay, what: Item = "", *, to: Whose = (), from_: Whose = (), spent: bool = False) -> None:
    (taker,), (owner,) = to or (None,), from_ or (None,)
    if spent and to:
        raise NotUnderstood("What is spent goes to nobody: from= says whose it was")
    if from_ or spent:
        if not (items := _fitting(items_of(play.state, owner), what)) or not what:
            whose = "The party" if owner is None else play[owner].name
            has = listed(counted(items_of(play.state, owner))) or "nothing"
            raise NotUnderstood(f"Say which item. {whose} has {has}")
        item = _only(items, what)
        play.emit(ItemGone(item, owner, spent=spent))
        if not spent:
            play.emit(Looted((item,), taker, new=owner is not None and play[owner].side != PARTY))
    elif what:
        give(play, what, taker)
    else:
        _take_everything(play, taker)
