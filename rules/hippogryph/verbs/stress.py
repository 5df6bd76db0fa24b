"""Dealing stress by hand, absorbing a hit, and giving in."""

from collections.abc import Mapping

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Count, Name, Several
from rules.core.verbs import verb
from rules.hippogryph.mechanics import rolls
from rules.hippogryph.mechanics.damage import Absorption, absorb_cheaply, land, resolve_hit, stand_in, worth
from rules.hippogryph.mechanics.elements import worded
from rules.hippogryph.state import SEVERITIES, HippogryphPlay, Hit


def _waiting_hit(play: HippogryphPlay) -> Hit:
    hits = play.state.scene.hits
    if not hits:
        raise NotUnderstood(f"There is no hit to absorb. {rolls.awaited(play.state)}".removesuffix(". "))
    hit = next((hit for hit in hits if play.named in (None, hit.target)), None)
    if hit is None:
        raise NotUnderstood(f"{play.actor.name} was not hit. {rolls.awaited(play.state)}")
    return hit


def _chosen(play: HippogryphPlay, hit: Hit, boxes: int | None, words: Mapping[str, str]) -> Absorption:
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
    play: HippogryphPlay,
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
        resolve_hit(play, hit, _chosen(play, hit, stress, words))
    elif taken_out:
        resolve_hit(play, hit, None)
    else:
        absorb_cheaply(play, hit)


@verb("taken-out", "Give in to a hit, in place of absorbing it.")
def give_in(play: HippogryphPlay) -> None:
    resolve_hit(play, _waiting_hit(play), None)


@verb("stress", "Deal stress with no roll, as from a fall or a fright.", key="d", on_selection=True)
def deal_stress(play: HippogryphPlay, targets: Several, amount: Count, *, mental: bool = False) -> None:
    if not amount:
        raise NotUnderstood("A hit does at least 1 stress")
    standing = [who for who in targets if not play[who].sheet.finished]
    if not standing:
        raise NotUnderstood(f"{play[targets[0]].name} is out of the scene already")
    for who in standing:
        land(play, Hit(who, amount, "mental" if mental else "physical", play.named))
