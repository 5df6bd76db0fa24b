"""Who is in the encounter: the events that change it, and how a newcomer gets a name, a tag and a place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from rules.core.autopilot.morale import PILOT_KEYS
from rules.core.copying import changed
from rules.core.encounter import FOES, OBJECT, PARTY, AnyCombatant, AnyEncounter, Combatant, Creature, Id, Sheet
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.features.verbs import FEATURE_KEY, with_features
from rules.core.language import names
from rules.core.language.kinds import COUNT, NAME, YES_NO, Kind, one_of
from rules.core.options import has_no_gm
from rules.core.play import AnyPlay
from rules.core.text import fold, listed
from rules.core.verbs import Key
from rules.core.zone_verbs import AT

MOST_COMBATANTS = 1000

CORE_KEYS = (
    Key("side", one_of(PARTY, FOES, OBJECT), "Whose side it is on. An object takes no turn."),
    Key("hidden", YES_NO, "Kept from the players' view until `reveal`."),
    Key("group", NAME, "Waits outside the fight until `enter`."),
    AT,
    Key("xp", COUNT, "A hero's experience, or what a foe is worth."),
    Key(
        "note",
        Kind('"TEXT"', lambda text, scope: text.strip()),
        'Private, and shown on its turn. `note=""` clears it.',
    ),
    FEATURE_KEY,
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
        zone = first.zone and f" in {first.zone}"
        return f"Added {listed(f'{one.name} ({one.tag})' for one in self.combatants)}{zone}{where}"

    def announce(self, voice: Voice) -> str:
        return _arrival(voice, [one.id for one in self.combatants])


@frozen
class Edited(Event):
    tag = "edited"
    combatant: Combatant[Sheet]
    # For the log alone.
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
        entered = {who: changed(state[who], waiting="", came_with=state[who].waiting) for who in self.members}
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


def take_out(play: AnyPlay, who: Id) -> None:
    """It may have gone already, as what was summoned goes with its summoner."""
    if who in play.state.combatants:
        play.system.leave(play, who)
    if who in play.state.combatants:
        play.emit(Removed(who))


def _arrival(voice: Voice, members: Iterable[Id]) -> str:
    seen = [voice.name(who) for who in members if voice.after[who].seen]
    return f"Enter {listed(seen)}" if seen else ""


def next_id(state: AnyEncounter) -> Id:
    return max((0, *state.combatants, *state.departed)) + 1


def enlist(play: AnyPlay, drafts: Sequence[AnyCombatant], arrival: type[Added] = Added) -> None:
    """Add combatants, giving each an id, a tag, and a number if its `kind` needs one."""
    state = play.state
    check_room(state, len(drafts))
    newcomers = zip(drafts, names.free_tags(state), _numbered_names(state, drafts), strict=False)
    added = [
        changed(draft, id=who, tag=tag, name=name, number=number)
        for who, (draft, tag, (name, number)) in enumerate(newcomers, next_id(state))
    ]
    play.emit(arrival(tuple(added)))
    join_fight(play, [one.id for one in added])


def _numbered_names(state: AnyEncounter, drafts: Sequence[AnyCombatant]) -> Iterator[tuple[str, int]]:
    """Each one's name and number. A lone goblin is "Goblin", and any that come later count on from "Goblin 2"."""
    # One who had no number, and is removed and added again, is the same one and not a second of that name.
    gone = [one for one in map(state.__getitem__, state.reserved) if one.number > 1 or one.name == f"{one.kind} 1"]
    known = [*state.combatants.values(), *gone]
    taken = {fold(one.name) for one in known}
    last_number: dict[str, int] = {}
    for one in known:
        last_number[fold(one.kind)] = max(one.number, last_number.get(fold(one.kind), 0))

    kinds = [fold(draft.kind) for draft in drafts]
    for draft, kind in zip(drafts, kinds, strict=True):
        number, name = last_number.get(kind, 0) + 1, draft.kind
        if number > 1 or kind in taken or kinds.count(kind) > 1:
            number = max(number, 2) if kind in taken else number
            while fold(name := f"{draft.kind} {number}") in taken:
                number += 1
        last_number[kind] = number
        taken.add(fold(name))
        yield name, number


def check_room(state: AnyEncounter, count: int) -> None:
    if len(state.combatants) + count > MOST_COMBATANTS:
        raise NotUnderstood(f"The limit is {MOST_COMBATANTS:,} combatants")


def join_fight(play: AnyPlay, members: Iterable[Id]) -> None:
    placed = set(play.state.order)
    joining = [who for who in members if who not in placed and not play[who].waiting and play[who].side != OBJECT]
    if play.state.round and joining:
        play.system.join(play, joining)


def with_keys(play: AnyPlay, combatant: AnyCombatant, keys: Mapping[str, Any], *, fresh: bool) -> AnyCombatant:
    is_new_foe = fresh and keys.get("side", combatant.side) == FOES
    combatant = changed(
        combatant,
        side=keys.get("side", combatant.side),
        hidden=keys.get("hidden", combatant.hidden),
        waiting=keys.get("group", combatant.waiting),
        initiative=keys.get("init", combatant.initiative),
        auto=keys.get("auto", combatant.auto or (is_new_foe and has_no_gm(play.state))),
        note=keys.get("note", combatant.note),
        tactic=keys.get("tactic", combatant.tactic),
        zone=keys.get(AT.name, combatant.zone),
        morale=keys.get("morale", combatant.morale),
    )
    sheet = with_features(play.system.equip(play, combatant, keys, fresh=fresh), keys.get("feature", ()))
    if "xp" in keys:
        sheet = changed(sheet, xp=keys["xp"], assumed_xp=0) if combatant.hero else changed(sheet, worth=keys["xp"])
    return changed(combatant, sheet=sheet)


def draft_of(creature: Creature) -> AnyCombatant:
    """A creature as a combatant that has no id or tag yet."""
    side = PARTY if creature.hero else FOES
    return Combatant(
        id=0, tag="", name=creature.name, kind=creature.name, side=side, sheet=creature.sheet, hero=creature.hero
    )
