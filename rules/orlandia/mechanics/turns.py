"""Initiative: a plain d10 every round, with ties rolled off."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import D10, Roll
from rules.core.encounter import Id, in_tag_order
from rules.core.events import Event, Ordered, Remarked, Voice
from rules.core.features.query import change_to
from rules.core.features.rolls import roll_each
from rules.core.initiative import InitiativeSet, sort_order
from rules.core.views import Tone
from rules.orlandia.mechanics.budget import BudgetSet, spend_normal
from rules.orlandia.mechanics.checks import quick_off_the_mark
from rules.orlandia.mechanics.conditions import PINNED, SURPRISED
from rules.orlandia.mechanics.groups import likeness, pass_over_the_senseless
from rules.orlandia.mechanics.holds import held_by
from rules.orlandia.mechanics.words import WORDS
from rules.orlandia.state import Budget, Fighter, OrlandiaPlay, Scene, State

# What Ready earns, and what a delay carried into the next round gives.
TOP_INITIATIVE = 10
_MOST_TOLD = 24


@frozen
class Place:
    """One die's worth of the order: a combatant, or like monsters together."""

    members: tuple[Id, ...]
    initiative: int
    # The d10s that settled a tie.
    roll_off: tuple[int, ...] = ()


@frozen
class RoundOrdered(Event):
    """The new round's order, which also refills every budget. The `idle` are down, and rolled nothing."""

    tag = "round-ordered"
    places: tuple[Place, ...]
    idle: tuple[Id, ...] = ()

    def apply(self, state: State) -> State:
        scores: dict[Id, int | None] = {who: place.initiative for place in self.places for who in place.members}
        scores.update(dict.fromkeys(self.idle))
        combatants = dict(state.combatants)
        for who, score in scores.items():
            if combatants[who].initiative != score:
                combatants[who] = changed(combatants[who], initiative=score)
        return changed(state, combatants=combatants, order=tuple(scores), scene=Scene())

    def tell(self, voice: Voice) -> str:
        told = []
        for place in self.places[:_MOST_TOLD]:
            first, count = place.members[0], len(place.members)
            who = voice.name(first) if count == 1 else f"{voice.after[first].kind} ×{count}"
            tie = f" (tie-break {' then '.join(map(str, place.roll_off))})" if place.roll_off else ""
            told.append(f"{who}: {place.initiative}{tie}")
        return f"Initiative. {', '.join(told)}{', …' * (len(self.places) > _MOST_TOLD)}"

    def tone(self) -> Tone:
        return "dim"


def open_round(play: OrlandiaPlay) -> None:
    state = play.state
    here = in_tag_order([state.combatants[who] for who in state.order if who in state.combatants])
    standing = [one for one in here if play.system.takes_turn(one)]
    fixed = _given(standing) if state.round == 1 else dict.fromkeys(state.scene.delaying, TOP_INITIATIVE)
    fixed.update(dict.fromkeys(quick_off_the_mark(play, standing), TOP_INITIATIVE))
    bands = _bands(state, standing, fixed)
    rolls = _roll(play, [leader for leader in bands if leader not in fixed])
    faces = _settle_ties(play, {who: (fixed[who] if who in fixed else rolls[who].total,) for who in bands})
    ranked = sorted(faces, key=faces.__getitem__, reverse=True)
    places = tuple(Place(tuple(bands[leader]), faces[leader][0], faces[leader][1:]) for leader in ranked)
    play.emit(RoundOrdered(places, tuple(one.id for one in here if not play.system.takes_turn(one))))
    if state.round == 1 and (surprised := tuple(one.id for one in standing if one.has(SURPRISED))):
        play.emit(Ordered(play.state.order, passed=surprised))
        for who in surprised:
            play.emit(BudgetSet(who, Budget(normal=0, simple=0, free=0)))


def _roll(play: OrlandiaPlay, rollers: Sequence[Id]) -> dict[Id, Roll]:
    changes = {who: change_to(WORDS, play.state, "initiative", play[who]) for who in rollers}
    made = roll_each(play, D10, "initiative", dict.fromkeys(rollers, ()), changes)
    for who, roll in made.items():
        if roll.bonuses or len(roll.faces) > 1:
            play.emit(Remarked(f"Initiative for {play[who].name}: {roll}"))
    return made


def _given(fighters: Sequence[Fighter]) -> dict[Id, int]:
    return {one.id: one.initiative for one in fighters if one.initiative is not None}


def _bands(state: State, fighters: Sequence[Fighter], fixed: Mapping[Id, int]) -> dict[Id, list[Id]]:
    """Those who share a die, under the first of them."""
    bands: dict[Hashable, list[Id]] = {}
    for one in fighters:
        bands.setdefault((likeness(state, one), fixed.get(one.id)), []).append(one.id)
    return {members[0]: members for members in bands.values()}


def _settle_ties(play: OrlandiaPlay, faces: dict[Id, tuple[int, ...]]) -> dict[Id, tuple[int, ...]]:
    """Everyone who is tied adds a d10, in tag order, until no two are alike."""
    while len(set(faces.values())) < len(faces):
        alike = Counter(faces.values())
        faces = {who: (*own, play.roll(D10).total) if alike[own] > 1 else own for who, own in faces.items()}
    return faces


def resort(play: OrlandiaPlay, joining: Sequence[Id] = ()) -> None:
    """Sort by initiative mid-round. Ties stay as they were settled, and newcomers lose them."""
    places = {who: place for place, who in enumerate((*play.state.order, *joining))}
    sort_order(play, lambda one: places[one.id], joining)


def join(play: OrlandiaPlay, joining: Sequence[Id]) -> None:
    """Newcomers roll, unless they were given a number or their like already share one."""
    state = play.state
    shared = {likeness(state, state[who]): score for who, score in _given(state.lineup()).items()}
    unplaced = in_tag_order([state[who] for who in joining if state[who].initiative is None])
    bands = _bands(state, unplaced, {})
    rolls = _roll(play, [who for who in bands if likeness(state, state[who]) not in shared])
    for leader, members in bands.items():
        play.emit(InitiativeSet(tuple(members), rolls.get(leader) or Roll(shared[likeness(state, state[leader])])))
    resort(play, joining)


def end_turn(play: OrlandiaPlay, who: Id) -> None:
    keep_pin(play, who)
    if play.state.sharing and who == play.state.active:
        pass_over_the_senseless(play)


def keep_pin(play: OrlandiaPlay, who: Id) -> None:
    """As a turn ends, a pin takes the Normal action that was not spent on anything else."""
    if play.state.scene.budget(who).normal and (pinned := held_by(play.state, who, PINNED)):
        spend_normal(play, who, "keeps the pin on", pinned[0].id)
