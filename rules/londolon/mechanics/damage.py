"""Damage and healing: defences, falling to 0, the concentration save, and the record that `revise` uses."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed, shared
from rules.core.dice import Dice, Roll, sum_of
from rules.core.effects import IMMUNE, EffectImposed, EffectLifted
from rules.core.encounter import OBJECT, Id
from rules.core.events import Event, Remarked, Tested, Voice
from rules.core.features import query, rolls, triggers
from rules.core.features.query import UNCHANGED, Adjustment, Occasion
from rules.core.features.standard import RESIST, VULNERABLE
from rules.core.text import listed
from rules.core.views import Tone
from rules.londolon.mechanics import condition_rules, conditions, d20, forms, trait_words
from rules.londolon.mechanics.hp_events import Bolstered, Damaged, Healed, VitalsSet
from rules.londolon.mechanics.words import ABSORB, CANNOT_HEAL, LINGERS, ON_DEATH, ON_KILL, WORDS
from rules.londolon.statblock import QUALITIES, Damage, Defence
from rules.londolon.state import (
    DamagePart,
    Fighter,
    Held,
    Hit,
    HitResult,
    LondolonPlay,
    Payload,
    State,
    Vitals,
    vitals_of,
)

_DEFENCES = frozenset((RESIST, IMMUNE, VULNERABLE, ABSORB))
_PASSED_ON = "passed on"
_HARMLESS_TO_OBJECTS = ("poison", "psychic")


def qualities(*, magical: bool, silvered: bool, adamantine: bool) -> tuple[str, ...]:
    return tuple(name for name, has in zip(QUALITIES, (magical, silvered, adamantine), strict=True) if has)


def is_defenceless(one: Fighter) -> bool:
    """Whether all damage is sure to reach it unchanged."""
    block = one.sheet.block
    if block.resistances or block.immunities or block.vulnerabilities or one.side == OBJECT:
        return False
    return not query.may_have(WORDS, one, _DEFENCES)


def _defence(occasion: Occasion, key: str, printed: Iterable[Defence], damage_type: str) -> str | None:
    """What gives it this defence, which is nothing for one that its stat block prints. None if it has none."""
    for each in printed:
        if damage_type in each.types and set(each.unless).isdisjoint(occasion.kinds):
            return ""
    for rule, (types,) in query.granted(WORDS, occasion, key):
        if damage_type in types or "all" in types:
            return f" by {rule.reason}"
    return None


def after_defences(
    state: State, one: Fighter, impact: Payload, source: Id | None = None, kinds: Sequence[str] = ()
) -> tuple[tuple[DamagePart, ...], tuple[str, ...]]:
    """What gets through, with like types added together first, and a word for each defence that applied."""
    if len(impact.hurts) == 1 and is_defenceless(one):
        return impact.hurts, ()
    by_type: dict[str, int] = {}
    for hurt in impact.hurts:
        by_type[hurt.type] = by_type.get(hurt.type, 0) + hurt.amount
    block, hurts, applied = one.sheet.block, [], []
    occasion = Occasion(state, one, None if source is None else state[source], (*kinds, *impact.qualities))
    for kind, amount in by_type.items():
        immunity = _defence(occasion, IMMUNE, block.immunities, kind)
        immunity = _defence(occasion, ABSORB, (), kind) if immunity is None else immunity
        if immunity is not None or (one.side == OBJECT and kind in _HARMLESS_TO_OBJECTS):
            applied.append(f"immune to {amount}{immunity or ''}")
            amount = 0
        else:
            if (why := _defence(occasion, RESIST, block.resistances, kind)) is not None:
                applied.append(f"resists {amount}{why}")
                amount //= 2
            if (why := _defence(occasion, VULNERABLE, block.vulnerabilities, kind)) is not None:
                applied.append(f"vulnerable to {amount}{why}")
                amount *= 2
        hurts.append(DamagePart(amount, kind))
    return tuple(hurts), tuple(applied)


DECIDING_SAVES = 3


@frozen
class AmountRolled(Event):
    """Dice of damage or healing, with the type of each part."""

    tag = "amount-rolled"
    what: str
    parts: tuple[tuple[Roll, str], ...]

    def tell(self, voice: Voice) -> str:
        return f"{self.what.capitalize()}: {', '.join(f'{roll} {kind}'.rstrip() for roll, kind in self.parts)}"

    def tone(self) -> Tone:
        return "dim"


@frozen(slots=False)
class Struck(Event):
    tag = "struck"
    blow: Hit

    def apply(self, state: State) -> State:
        blows, serial = (*state.scene.blows, self.blow), max(state.scene.last_serial, self.blow.serial)
        scene = changed(state.scene, blows=blows, struck_on=(state.round, state.active), last_serial=serial)
        return changed(state, scene=scene)


@frozen
class BlowsKept(Event):
    """Only these can still be revised."""

    tag = "blows-kept"
    blows: tuple[Hit, ...] = ()

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, blows=self.blows, last_spell=None))


_NO_BLOWS = BlowsKept()
_hurt = shared(DamagePart)


def forget_blows(play: LondolonPlay) -> None:
    """A new roll is coming, or time has passed, so it is too late to revise the last."""
    if play.state.scene.blows or play.state.scene.last_spell:
        play.emit(_NO_BLOWS)


def roll_damage(
    play: LondolonPlay,
    by: Id | None,
    parts: Iterable[Damage],
    *,
    average: bool = False,
    critical: bool = False,
    change: Adjustment = UNCHANGED,
) -> tuple[DamagePart, ...]:
    """The `change` is to the first part, and its dice follow that one's. Nothing is added to a total that is called."""
    hurts: list[DamagePart] = []
    rolled, waiting = [], [(part, "") for part in parts]
    whole = change
    while waiting:
        part, reason = waiting.pop(0)
        roll = _damage_roll(play, None if reason else by, part, change, average=average, critical=critical)
        if change is not UNCHANGED and roll.dice is not None:
            waiting[:0] = [(Damage(each.dice, each.damage_type or part.type), each.reason) for each in change.added]
        elif change is not UNCHANGED:
            whole = UNCHANGED
        change = UNCHANGED
        if roll.faces or roll.bonuses or reason:
            rolled.append((roll, f"{part.type} ({reason})".lstrip() if reason else part.type))
        if reason and roll.total < 0:
            hurts = list(Payload(tuple(hurts)).less(-roll.total).hurts)
        else:
            hurts.append(_hurt(max(0, roll.total), part.type))
    if whole.limits and hurts:
        hurts = _limited(play, hurts, whole)
    if rolled and play.witnessed:
        play.emit(AmountRolled("damage", tuple(rolled)))
    rolls.use_up(play, whole)
    return tuple(hurts)


def _damage_roll(
    play: LondolonPlay, by: Id | None, part: Damage, change: Adjustment, *, average: bool, critical: bool
) -> Roll:
    if average:
        printed = int(part.dice.mean) if part.average is None else part.average
        amount = printed + (int(part.dice.mean - part.dice.flat) if critical else 0)
        return play.roll(Dice(flat=amount), bonuses=change.bonuses)
    dice, purpose = part.dice.doubled() if critical else part.dice, f"{part.type} damage".lstrip()
    if change is UNCHANGED:
        return play.roll(dice, by, purpose)
    dice = rolls.with_extra(dice, change)
    roll = rolls.refaced(play, play.roll(dice, by, rolls.with_reminder(purpose, change), change.bonuses), change)
    if change.leans and change.lean and roll.faces:
        again = play.roll(dice, None, purpose, change.bonuses)
        return max(roll, again, key=lambda each: each.total * change.lean)
    return roll


def _limited(play: LondolonPlay, hurts: list[DamagePart], change: Adjustment) -> list[DamagePart]:
    """The whole is multiplied, floored or capped, and each type keeps its share."""
    total = sum(hurt.amount for hurt in hurts)
    steps = change.limiting(total)
    wanted = total + sum_of(steps)
    shares = [hurt.amount * wanted // max(1, total) for hurt in hurts[1:]]
    if steps:
        play.emit(Remarked(f"Damage of {total} becomes {wanted}: {listed(reason for reason, _ in steps)}"))
    return [_hurt(share, hurt.type) for share, hurt in zip((wanted - sum(shares), *shares), hurts, strict=True)]


def roll_amount(play: LondolonPlay, by: Id | None, dice: Dice, what: str) -> int:
    roll = play.roll(dice, by, what)
    if roll.faces:
        play.emit(AmountRolled(what, ((roll, ""),)))
    return max(0, roll.total)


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


def restore(play: LondolonPlay, who: Id, amount: int) -> None:
    """Heal. Any healing at all brings round one who is down."""
    one = play[who]
    if (why := condition_rules.grant_on(one, CANNOT_HEAL)) and not play.command.force:
        play.emit(Remarked(f"{one.name} regains no hit points under {why.title()}, unless you force it"))
        return
    vitals, most = one.sheet.vitals, condition_rules.hit_point_maximum(play.state, one)
    if vitals.hp is None or most is None:
        vitals = changed(vitals, taken=max(0, vitals.taken - amount))
    else:
        vitals = changed(vitals, hp=min(most, vitals.hp + amount))
    play.emit(Healed(who, changed(vitals, status="up", successes=0, failures=0) if amount else vitals, amount))
    if one.sheet.status != "up":
        conditions.follow_status(play, who)
    if amount and one.effects:
        triggers.fire(play, trait_words.WHEN_HEALED, who, amount=amount)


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
        _record(play, changed(blow, serial=serial), before, mark, dealt, roll)
    return serial


def _record(play: LondolonPlay, hit: Hit, before: State, mark: int, dealt: int = 0, save: Roll | None = None) -> None:
    gained, lost = _effects_changed(before, play.state, play.events[mark:])
    vitals = before[hit.target].sheet.vitals, play[hit.target].sheet.vitals
    guises = forms.guises_before(before, play.events[mark:]) if gained or lost else ()
    play.emit(Struck(changed(hit, outcome=HitResult(*vitals, dealt, gained, lost, save, guises))))


@contextmanager
def recorded(play: LondolonPlay, hit: Hit) -> Iterator[None]:
    """Record whatever is done inside to the target's hit points, and to anyone's conditions, as this hit's."""
    before, mark = play.state, len(play.events)
    yield
    if play.witnessed:
        _record(play, changed(hit, serial=play.state.scene.last_serial + 1), before, mark)


def _effects_changed(before: State, after: State, events: Iterable[Event]) -> tuple[tuple[Held, ...], tuple[Held, ...]]:
    gained: list[Held] = []
    lost: list[Held] = []
    for who in dict.fromkeys(event.who for event in events if isinstance(event, EffectImposed | EffectLifted)):
        had, has = before[who].effects, after[who].effects
        gained += [Held(who, effect) for effect in has if effect not in had]
        lost += [Held(who, effect) for effect in had if effect not in has]
    return tuple(gained), tuple(lost)


def living(play: LondolonPlay, targets: Sequence[Id]) -> list[Id]:
    """Leave the dead out of a group. If there is nobody else, say so."""
    alive = [who for who in targets if not play[who].sheet.finished]
    if targets and not alive:
        play.emit(Remarked(f"{play[targets[0]].name} is dead already"))
    return alive


def healable(play: LondolonPlay, targets: Sequence[Id]) -> Sequence[Id]:
    if alive := [who for who in targets if not play[who].sheet.finished]:
        return alive
    play.forbid(f"{play[targets[0]].name} is dead, and healing does nothing for the dead")
    return targets


def bolster(play: LondolonPlay, who: Id, points: int) -> None:
    one = play[who]
    if (why := condition_rules.grant_on(one, trait_words.NO_TEMP)) and not play.command.force:
        play.emit(Remarked(f"{one.name} gains no temporary hit points under {why.title()}, unless you force it"))
    elif points > one.sheet.temp_hp:
        play.emit(Bolstered(who, changed(one.sheet.vitals, temp_hp=points)))
    else:
        play.emit(Remarked(f"{one.name} keeps {one.sheet.temp_hp} temporary hit points: they do not stack"))


def healed_so_far(play: LondolonPlay) -> int:
    """By the ability or spell that is being used."""
    since = takewhile(lambda event: not event.means(), reversed(play.events))
    return sum(event.amount for event in since if isinstance(event, Healed))


def last_dealt(play: LondolonPlay, who: Id) -> int:
    """What got through the last time that it was damaged, within the command being decided."""
    for event in reversed(play.events):
        if isinstance(event, Damaged) and event.who == who:
            return sum(hurt.amount for hurt in event.hurts)
        if event.cue:
            break
    return 0
