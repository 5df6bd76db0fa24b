"""Dealing a hit, and absorbing it with stress and complications."""

from collections.abc import Mapping

from attrs import frozen

from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Count, Name, Several, whole
from rules.core.options import Option
from rules.core.verbs import verb
from rules.hippogryph import elements, rolls
from rules.hippogryph.absorption import Absorption, cheapest, stand_in, worth
from rules.hippogryph.hits import Absorbed, Complicated, HitLanded, TakenOut
from rules.hippogryph.scene import Contest, Hit, State, Table, camp, other_camp
from rules.hippogryph.sheet import SEVERITIES, Element
from rules.hippogryph.wording import worded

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


def land(play: Table, hit: Hit, *, boxes_first: bool = False) -> None:
    """Deal a hit, and wait only if its target has a choice. With `boxes_first`, one that fits the boxes is none."""
    sheet = play[hit.target].sheet
    if not hit.amount or sheet.finished:
        return
    way = cheapest(sheet, hit)
    if way and sheet.free_slots() and (way.complications or not boxes_first):
        play.emit(HitLanded(hit))
    else:
        _take(play, hit, way)


def _take(play: Table, hit: Hit, way: Absorption | None) -> None:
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


def _resolve(play: Table, hit: Hit, way: Absorption | None) -> None:
    if contest := play.state.scene.contest:
        rolls.reply_with(play, contest)
    _take(play, hit, way)
    close_if_done(play)


def close_if_done(play: Table) -> None:
    if play.state.scene.contest and not play.state.scene.hits:
        play.emit(rolls.RollClosed())


def absorb_cheaply(play: Table, hit: Hit) -> None:
    _resolve(play, hit, cheapest(play[hit.target].sheet, hit))


def _waiting_hit(play: Table) -> Hit:
    hits = play.state.scene.hits
    if not hits:
        raise NotUnderstood(f"There is no hit to absorb. {rolls.awaited(play.state)}".removesuffix(". "))
    hit = next((hit for hit in hits if play.named in (None, hit.target)), None)
    if hit is None:
        raise NotUnderstood(f"{play.actor.name} was not hit. {rolls.awaited(play.state)}")
    return hit


def _chosen(play: Table, hit: Hit, boxes: int | None, words: Mapping[str, str]) -> Absorption:
    """The way that the table asked for, checked. Boxes make up the rest unless they were given."""
    target = play[hit.target]
    free = target.sheet.boxes(hit.track).free
    for severity in words:
        if taken := target.sheet.complication(severity):
            raise NotUnderstood(f'{target.name} has a {severity} complication already: "{taken.name}"')
    if words and not target.sheet.takes_complications:
        play.forbid(f"{target.name} takes no complications")
    if boxes is None:
        boxes = min(free, max(0, hit.amount - worth(words)))
    if boxes > free:
        play.forbid(f"{target.name} has only {free} of {target.sheet.boxes(hit.track).size} {hit.track} boxes free")
    if boxes > hit.amount:
        play.forbid(f"The hit is only {hit.amount} stress, and a box absorbs 1")
    if (absorbed := boxes + worth(words)) < hit.amount:
        play.forbid(f"That absorbs {absorbed} of {hit.amount}: a box takes 1, and complications take 2, 4 and 6")
    named = {
        severity: worded(
            play, given, f"{target.name}'s {severity} complication", stand_in(target.sheet, hit.track, severity)
        )
        for severity, given in words.items()
    }
    return Absorption(boxes, named)


@verb("absorb", "Take a hit: boxes absorb 1 each, complications 2, 4 and 6. Bare is cheapest.")
def absorb(
    play: Table,
    stress: Count | None = None,
    *,
    mild: Name = "",
    moderate: Name = "",
    severe: Name = "",
    taken_out: bool = False,
) -> None:
    hit = _waiting_hit(play)
    words = {severity: name for severity, name in zip(SEVERITIES, (mild, moderate, severe), strict=True) if name}
    if stress is not None or words:
        if taken_out:
            raise NotUnderstood("Absorb the hit or be taken out, not both")
        _resolve(play, hit, _chosen(play, hit, stress, words))
    elif taken_out:
        _resolve(play, hit, None)
    else:
        absorb_cheaply(play, hit)


@verb("taken-out", "Give in to a hit, in place of absorbing it.")
def give_in(play: Table) -> None:
    _resolve(play, _waiting_hit(play), None)


@verb("stress", "Deal stress with no roll, as from a fall or a fright.", key="d", on_selection=True)
def deal_stress(play: Table, targets: Several, amount: Count, *, mental: bool = False) -> None:
    if not amount:
        raise NotUnderstood("A hit does at least 1 stress")
    standing = [who for who in targets if not play[who].sheet.finished]
    if not standing:
        raise NotUnderstood(f"{play[targets[0]].name} is out of the scene already")
    for who in standing:
        land(play, Hit(who, amount, "mental" if mental else "physical", play.named))
