"""Landing a hit: losing hit points, falling to 0, and the concentration save."""

from collections.abc import Sequence

from rules.core import effects
from rules.core.copying import changed
from rules.core.dice import Roll
from rules.core.encounter import Id
from rules.core.events import Remarked, Tested
from rules.core.features import query, triggers
from rules.core.features.query import Occasion
from rules.londolon.mechanics import condition_rules, conditions, d20, forms, trait_words
from rules.londolon.mechanics.defences import after_defences
from rules.londolon.mechanics.healing import restore
from rules.londolon.mechanics.hit_record import record
from rules.londolon.mechanics.hp_events import Damaged, VitalsSet
from rules.londolon.mechanics.words import ABSORB, LINGERS, ON_DEATH, ON_KILL, WORDS
from rules.londolon.state import (
    DamagePart,
    Fighter,
    Hit,
    LondolonPlay,
    Payload,
    State,
    Vitals,
    vitals_of,
)

_PASSED_ON = "passed on"


DECIDING_SAVES = 3


def after_failures(vitals: Vitals, failures: int) -> Vitals:
    failures = min(DECIDING_SAVES, vitals.failures + failures)
    return changed(vitals, failures=failures, status="dead" if failures == DECIDING_SAVES else "dying")


def _wounded(state: State, one: Fighter, amount: int, *, critical: bool) -> Vitals:
    sheet = one.sheet
    if sheet.hp is not None and amount < sheet.hp and not sheet.temp_hp:
        return vitals_of(sheet.hp - amount, sheet.taken, 0, sheet.status, sheet.successes, sheet.failures)
    vitals = sheet.vitals
    if not amount or vitals.status == "dead":
        return vitals
    soaked = min(vitals.temp_hp, amount)
    through = amount - soaked
    was_down = vitals.status != "up"
    if vitals.hp is None:
        vitals = changed(vitals, temp_hp=vitals.temp_hp - soaked, taken=vitals.taken + through)
        return after_failures(vitals, 1 + critical) if was_down else vitals
    excess = through - vitals.hp
    vitals = changed(vitals, temp_hp=vitals.temp_hp - soaked, hp=max(0, -excess))
    if vitals.hp:
        return vitals
    if not one.hero and condition_rules.is_granted(state, one, LINGERS):
        return changed(vitals, status="stable")
    if not (one.hero or was_down) or excess >= (condition_rules.hit_point_maximum(state, one) or 0):
        return changed(vitals, status="dead")
    return after_failures(vitals, 1 + critical) if was_down else changed(vitals, status="dying")


def concentration_dc(damage: int) -> int:
    return max(10, damage // 2)


def _test_concentration(play: LondolonPlay, who: Id, damage: int, earlier: Roll | None) -> Roll:
    dc = concentration_dc(damage)
    throw = d20.save_throw(play.state, play[who], "con", "concentration save", kinds=("concentration",))
    roll = earlier or throw.make(play, who, dc)
    play.emit(Tested(who, throw.purpose, roll, dc, d20.verdict(roll.total >= dc), "DC"))
    if roll.total < dc:
        effects.lift(play, who, condition_rules.CONCENTRATING)
    return roll


def _pass_on_half(
    play: LondolonPlay, hit: Hit, hurts: tuple[DamagePart, ...], bearer: Id, *, again: bool
) -> tuple[DamagePart, ...]:
    """The half that is kept. The other is rounded up, and lands once the hit has."""
    kept = Payload(hurts).halved().hurts
    passed = tuple(DamagePart(whole.amount - part.amount, whole.type) for whole, part in zip(hurts, kept, strict=True))
    if not again and any(hurt.amount for hurt in passed):
        play.emit(Remarked(f"{play[hit.target].name} passes half of the damage to {play[bearer].name}"))
        share = Hit(
            target=bearer, source=hit.source, impact=Payload(passed, (), hit.impact.qualities), cause=hit.serial
        )
        play.waiting.append(lambda: _land_share(play, share))
    return kept


def _land_share(play: LondolonPlay, share: Hit) -> None:
    """It is not passed on again, so two who bear each other's damage cannot loop."""
    land(play, changed(share, kinds=(_PASSED_ON,)))


def _damage(play: LondolonPlay, hit: Hit, serial: int, *, again: bool) -> int:
    who, source, impact = hit.target, hit.source, hit.impact
    state, one = play.state, play[who]
    hurts, defences = after_defences(state, one, impact, source, hit.kinds)
    has_rules = condition_rules.has_any_rules(one)
    if has_rules and _PASSED_ON not in hit.kinds and (bearer := trait_words.bearer_of_half(state, one)):
        hurts = _pass_on_half(play, changed(hit, serial=serial), hurts, bearer, again=again)
    dealt = hurts[0].amount if len(hurts) == 1 else sum(hurt.amount for hurt in hurts)
    borne = 0
    if (form := one.sheet.form) and (borne := forms.break_through(play, who, dealt)):
        state, one, defences = play.state, play[who], (*defences, f"{borne} in {form.name} form")
    after = _wounded(state, one, dealt - borne, critical=impact.critical)
    falls = after.status != "up" == one.sheet.status
    if not has_rules:
        play.emit(Damaged(who, after, hurts, source, defences))
        if after.status != one.sheet.status:
            conditions.follow_status(play, who)
    else:
        kinds = (*hit.kinds, *impact.qualities, *(hurt.type for hurt in hurts if hurt.amount))
        occasion = Occasion(state, one, None if source is None else play[source], kinds, dealt, cause=serial)
        stirred = triggers.due(play, triggers.WHEN_DAMAGED, occasion) if dealt else []
        _fall_or_hold(play, Damaged(who, after, hurts, source, defences), occasion, falls=falls)
        _absorb(play, occasion, impact)
        if dealt:
            conditions.wake(play, who)
        # A hit that is landed again has set off its dice already.
        triggers.set_off(play, [each for each in stirred if not (again and each[0].clause.strength)])
    if dealt and source is not None and not again and condition_rules.has_any_rules(play[source]):
        triggers.fire(play, trait_words.ON_DAMAGE, source, who, kinds=hit.kinds, amount=dealt, cause=serial)
    if falls and source is not None and not again and play[who].sheet.status != "up":
        triggers.fire(play, ON_KILL, source, who, kinds=hit.kinds, amount=dealt, cause=serial)
    return dealt


def _fall_or_hold(play: LondolonPlay, damaged: Damaged, occasion: Occasion, *, falls: bool) -> None:
    """What happens `at 0 hp` comes before the fall, so that healing keeps it up."""
    who, before = damaged.who, occasion.one.sheet.status
    if last_stands := triggers.due(play, triggers.AT_ZERO, occasion) if falls else []:
        play.emit(changed(damaged, after=changed(damaged.after, status="up")))
        triggers.set_off(play, last_stands, now=True)
        if not play[who].sheet.hp and play[who].sheet.status == "up":
            play.emit(VitalsSet(who, damaged.after))
    else:
        play.emit(damaged)
    if play[who].sheet.status != before:
        last_acts = triggers.due(play, ON_DEATH, occasion) if play[who].sheet.finished else []
        conditions.follow_status(play, who)
        triggers.set_off(play, last_acts)


def _absorb(play: LondolonPlay, occasion: Occasion, impact: Payload) -> None:
    for rule, (types,) in query.granted(WORDS, occasion, ABSORB):
        points = sum(hurt.amount for hurt in impact.hurts if hurt.type in types or "all" in types)
        if points and not play[occasion.one.id].sheet.finished:
            triggers.note(play, occasion.one.id, rule, quiet=False)
            restore(play, occasion.one.id, points)


def land(play: LondolonPlay, blow: Hit, *, concentration_save: Roll | None = None, steady: bool = False) -> int:
    """Apply a hit, record it, and give its serial. A revised one keeps its `concentration_save`, or is `steady`."""
    who, before, mark = blow.target, play.state, len(play.events)
    serial = blow.serial or before.scene.last_serial + 1
    dealt = _damage(play, blow, serial, again=blow.outcome is not None) if blow.impact.hurts else 0
    for effect in blow.impact.effects:
        conditions.inflict(play, who, effect)
    tested = dealt and not steady and play[who].has(condition_rules.CONCENTRATING)
    roll = _test_concentration(play, who, dealt, concentration_save) if tested else None
    if play.witnessed:
        if blow.short_by and not blow.save and condition_rules.has_any_rules(before[who]):
            blow = changed(blow, save=d20.last_save(play.events[:mark], who))
        record(play, changed(blow, serial=serial), before, mark, dealt, roll)
    return serial


def living(play: LondolonPlay, targets: Sequence[Id]) -> list[Id]:
    """Leave the dead out of a group. If there is nobody else, say so."""
    alive = [who for who in targets if not play[who].sheet.finished]
    if targets and not alive:
        play.emit(Remarked(f"{play[targets[0]].name} is dead already"))
    return alive


def last_dealt(play: LondolonPlay, who: Id) -> int:
    """What got through the last time that it was damaged, within the command being decided."""
    for event in reversed(play.events):
        if isinstance(event, Damaged) and event.who == who:
            return sum(hurt.amount for hurt in event.hurts)
        if event.cue:
            break
    return 0
