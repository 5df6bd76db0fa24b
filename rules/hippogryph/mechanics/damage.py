"""A hit: dealing it, and absorbing it with stress and complications or being taken out."""

from collections.abc import Iterable, Mapping
from itertools import combinations, count

from attrs import field, frozen

from rules.core.copying import changed
from rules.core.dice import Dice
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Harm, PublicEvent, Remarked, Voice
from rules.core.features import harm, query
from rules.core.features.harm import Blow
from rules.core.features.query import UNCHANGED, Adjustment
from rules.core.language.kinds import whole
from rules.core.options import Option
from rules.core.views import Tone
from rules.hippogryph.mechanics import elements, rolls, words
from rules.hippogryph.mechanics.elements import namesake
from rules.hippogryph.mechanics.words import WORDS
from rules.hippogryph.state import (
    OUT,
    SEVERITIES,
    Boxes,
    Contest,
    Element,
    HippogryphPlay,
    HippogryphSheet,
    Hit,
    State,
    Track,
    camp,
    other_camp,
)


def _without_hit(state: State, hit: Hit) -> State:
    if hit not in state.scene.hits:
        return state
    hits = list(state.scene.hits)
    hits.remove(hit)
    return changed(state, scene=changed(state.scene, hits=tuple(hits)))


@frozen
class HitLanded(Event):
    """A hit that waits for its target to choose how to absorb it."""

    tag = "hit-landed"
    hit: Hit

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, hits=(*state.scene.hits, self.hit)))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.hit.target)} must absorb {self.hit.amount} {self.hit.track} stress"

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if voice.is_open(self.hit.target) else ""

    def tone(self) -> Tone:
        return "warn"


@frozen
class Absorbed(Event):
    """`marked` is how many of the track's boxes are marked afterwards."""

    tag = "absorbed"
    hit: Hit
    marked: int

    def apply(self, state: State) -> State:
        who, track = self.hit.target, self.hit.track
        sheet = state[who].sheet
        return _without_hit(state, self.hit).with_sheet(
            who, sheet.with_boxes(track, Boxes(sheet.boxes(track).size, self.marked))
        )

    def tell(self, voice: Voice) -> str:
        hit = self.hit
        size = voice.after[hit.target].sheet.boxes(hit.track).size
        return f"{voice.name(hit.target)} absorbs {hit.amount} {hit.track} stress: {self.marked} of {size} boxes marked"

    def announce(self, voice: Voice) -> str:
        who = self.hit.target
        return self.tell(voice) if voice.is_open(who) else f"{voice.name(who)} takes {self.hit.track} stress"

    def tone(self) -> Tone:
        return "bad"

    def harm(self) -> Harm:
        return Harm(self.hit.target, self.hit.amount, self.hit.source)


@frozen
class StressSet(Event):
    tag = "stress-set"
    who: Id
    track: Track
    marked: int

    def apply(self, state: State) -> State:
        sheet = state[self.who].sheet
        return state.with_sheet(
            self.who, sheet.with_boxes(self.track, Boxes(sheet.boxes(self.track).size, self.marked))
        )

    def tell(self, voice: Voice) -> str:
        cleared = voice.before[self.who].sheet.boxes(self.track).marked - self.marked
        return f"{voice.name(self.who)} clears {cleared} {self.track} stress" if cleared > 0 else ""

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if voice.is_open(self.who) else ""

    def tone(self) -> Tone:
        return "good"


@frozen
class Complicated(PublicEvent):
    tag = "complicated"
    who: Id
    element: Element

    def apply(self, state: State) -> State:
        state = elements.with_element(state, self.who, self.element)
        sheet = state[self.who].sheet
        return state.with_sheet(self.who, changed(sheet, suffered=sheet.suffered + 1))

    def tell(self, voice: Voice) -> str:
        taken = f'a {self.element.severity} complication, "{self.element.name}"'
        return f"{voice.name(self.who)} takes {taken}, with {elements.free_invokes(self.element)}"

    def tone(self) -> Tone:
        return "bad"


@frozen
class TakenOut(Event):
    tag = "taken-out"
    hit: Hit

    def apply(self, state: State) -> State:
        who = self.hit.target
        return _without_hit(state, self.hit).with_sheet(who, changed(state[who].sheet, status=OUT))

    def tell(self, voice: Voice) -> str:
        return f"{self.announce(voice)} by {self.hit.amount} {self.hit.track} stress"

    def announce(self, voice: Voice) -> str:
        return f"{voice.name(self.hit.target)} is taken out"

    def tone(self) -> Tone:
        return "bad"

    def harm(self) -> Harm:
        return Harm(self.hit.target, self.hit.amount, self.hit.source)


_STAND_INS = {
    "physical": {"mild": "Bruised", "moderate": "Wounded", "severe": "Maimed"},
    "mental": {"mild": "Rattled", "moderate": "Shaken", "severe": "Broken"},
}


@frozen
class Absorption:
    """A way to take a hit: the boxes to mark, and each complication's words by its severity."""

    boxes: int
    complications: Mapping[str, str] = field(factory=dict)


def worth(severities: Iterable[str]) -> int:
    return sum(map(SEVERITIES.__getitem__, severities))


def capacity(sheet: HippogryphSheet, track: Track) -> int:
    """The largest hit that would not take them out."""
    return sheet.boxes(track).free + worth(sheet.free_slots())


def stand_in(sheet: HippogryphSheet, track: Track, severity: str) -> str:
    """Plain words for a complication, until the table finds better."""
    word = _STAND_INS[track][severity]
    names = (word if number == 1 else f"{word} {number}" for number in count(1))
    return next(name for name in names if not namesake(sheet.elements, name))


def ways(sheet: HippogryphSheet, hit: Hit) -> list[Absorption]:
    """Each set of complications that will do, with boxes for the rest, lightest first. None takes one for nothing."""
    slots, free = sheet.free_slots(), sheet.boxes(hit.track).free
    # Larger sets come first so that, at equal worth, mild and moderate are taken before severe.
    sets = sorted((each for size in range(len(slots), -1, -1) for each in combinations(slots, size)), key=worth)
    return [
        Absorption(max(0, hit.amount - worth(each)), {slot: stand_in(sheet, hit.track, slot) for slot in each})
        for each in sets
        if worth(each) + free >= hit.amount and (not each or worth(each[1:]) < hit.amount)
    ]


def cheapest(sheet: HippogryphSheet, hit: Hit) -> Absorption | None:
    """None if the hit is too much."""
    if hit.amount <= sheet.boxes(hit.track).free:
        return Absorption(hit.amount)
    return next(iter(ways(sheet, hit)), None)


MARGIN_PER_STRESS = Option(
    "margin-per-stress", "3", whole(1, 100), "A hit does 1 stress for each this much margin, rounded up.", house=True
)
LEAST_STRESS = Option("least-stress", "1", whole(0, 100), "The least stress that a hit does.", house=True)


@frozen(cache_hash=True)
class Scale:
    """How a margin turns into stress at this table."""

    per_stress: int
    least: int
    # The size of the hit, if it was called out with the attack.
    called: int | None = None

    @classmethod
    def of(cls, state: State, called: int | None = None) -> "Scale":
        return cls(MARGIN_PER_STRESS.number(state), LEAST_STRESS.number(state), called)

    def stress(self, margin: int) -> int:
        return max(self.least, -(-margin // self.per_stress)) if self.called is None else self.called


def stress_from(state: State, contest: Contest) -> int:
    return Scale.of(state, contest.aim.stress).stress(contest.margin)


def _kinds(state: State, contest: Contest) -> tuple[str, ...]:
    actor = contest.actor
    traits = words.trait_kinds([name for name, _ in actor.bonuses])
    return *rolls.kinds_of(state, contest.aim, actor.who, actor.bonuses), *traits


def change_to_stress(state: State, contest: Contest, target: Id) -> Adjustment:
    """Nothing is added to a hit whose size was called out."""
    attacker = state[contest.actor.who]
    if contest.aim.stress is not None or not query.candidates(WORDS, state, attacker, "damage"):
        return UNCHANGED
    return query.change_to(WORDS, state, "damage", attacker, state[target], _kinds(state, contest))


def strike(play: HippogryphPlay, contest: Contest, target: Id, called: int | None) -> None:
    """Land an attack that has succeeded."""
    attacker, typed = contest.actor.who, None
    amount = stress_from(play.state, contest) if called is None else called
    if called is None and (change := change_to_stress(play.state, contest, target)) is not UNCHANGED:
        roll, typed = harm.roll_damage(play, Dice(flat=amount), attacker, (), change)
        play.emit(Remarked(f"Stress: {roll}"))
        amount = max(0, roll.total)
    is_plain = harm.is_plain(play, play[attacker]) and harm.is_plain(play, play[target])
    kinds = () if is_plain else _kinds(play.state, contest)
    dealt = land(play, Hit(target, amount, contest.aim.track, attacker), kinds=kinds, typed=typed)
    harm.landed(play, attacker, target, kinds, dealt)


def land(
    play: HippogryphPlay,
    hit: Hit,
    *,
    boxes_first: bool = False,
    damage_type: str = "",
    kinds: tuple[str, ...] = (),
    typed: Mapping[str, int] | None = None,
) -> int:
    """Deal a hit, and wait only if its target has a choice. With `boxes_first`, one that fits the boxes is none."""

    def wound(through: Blow) -> None:
        sheet, left = play[hit.target].sheet, changed(hit, amount=through.amount)
        if not left.amount:
            return
        way = cheapest(sheet, left)
        if way and sheet.free_slots() and (way.complications or not boxes_first):
            play.emit(HitLanded(left))
        elif way or not _holds_on(play, left, through):
            _take(play, left, way)

    if not hit.amount or play[hit.target].sheet.finished:
        return 0
    blow = Blow(hit.target, hit.amount, damage_type or hit.track, hit.source, (hit.track, *kinds), typed or {})
    return harm.suffer(play, blow, wound)


def _holds_on(play: HippogryphPlay, hit: Hit, blow: Blow) -> bool:
    """A hit that is too much marks every box. If what happens `at 0 hp` clears any, it is not taken out."""
    size = play[hit.target].sheet.boxes(hit.track).size
    if not harm.last_stand(play, blow, StressSet(hit.target, hit.track, size)):
        return False
    sheet = play[hit.target].sheet
    if not sheet.finished and sheet.boxes(hit.track).free:
        play.emit(Absorbed(hit, sheet.boxes(hit.track).marked))
    return sheet.finished or bool(sheet.boxes(hit.track).free)


def _take(play: HippogryphPlay, hit: Hit, way: Absorption | None) -> None:
    if way is None:
        play.emit(TakenOut(hit))
        if play.state.scene.hits:
            rolls.withdraw(play, hit.target)
        return
    target = play[hit.target]
    boxes = target.sheet.boxes(hit.track)
    play.emit(Absorbed(hit, min(boxes.size, boxes.marked + way.boxes)))
    attackers = other_camp(target) if hit.source is None else camp(play[hit.source])
    for severity, name in way.complications.items():
        known = elements.namesake(play[hit.target].sheet.elements, name)
        if known and known.lasting:
            raise NotUnderstood(f'{target.name} has "{known.name}" already: word the complication another way')
        complication = changed(known or Element(name), lasting=True, severity=severity)
        play.emit(Complicated(hit.target, complication.granting(attackers, 1)))


def resolve_hit(play: HippogryphPlay, hit: Hit, way: Absorption | None) -> None:
    if contest := play.state.scene.contest:
        rolls.reply_with(play, contest)
    _take(play, hit, way)
    close_if_done(play)


def close_if_done(play: HippogryphPlay) -> None:
    if play.state.scene.contest and not play.state.scene.hits:
        play.emit(rolls.RollClosed())


def absorb_cheaply(play: HippogryphPlay, hit: Hit) -> None:
    resolve_hit(play, hit, cheapest(play[hit.target].sheet, hit))
