"""Landing a blow: damage, falling, the concentration save, and the record that `revise` works from."""

from collections.abc import Iterable

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed, shared
from rules.core.dice import Dice, Roll
from rules.core.effects import EffectImposed, EffectLifted
from rules.core.encounter import Id
from rules.core.events import Event, Remarked, Tested, Voice
from rules.core.views import Tone
from rules.londolon import afflictions, conditions, d20
from rules.londolon.blows import Blow, Held, Hurt, Impact, Outcome, Vitals
from rules.londolon.defences import after_defences
from rules.londolon.sheet import Fighter, LondolonPlay, State, vitals_of
from rules.londolon.statblock import Damage
from rules.londolon.vitals import Damaged, Healed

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


@frozen
class Struck(Event):
    tag = "struck"
    blow: Blow

    def apply(self, state: State) -> State:
        scene = changed(state.scene, blows=(*state.scene.blows, self.blow), struck_on=(state.round, state.active))
        return changed(state, scene=scene)


@frozen
class BlowsKept(Event):
    """Only these can still be revised."""

    tag = "blows-kept"
    blows: tuple[Blow, ...] = ()

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, blows=self.blows))


_NO_BLOWS = BlowsKept()
_hurt = shared(Hurt)


def forget_blows(play: LondolonPlay) -> None:
    """A new roll is coming, or time has passed, so it is too late to revise the last."""
    if play.state.scene.blows:
        play.emit(_NO_BLOWS)


def roll_damage(
    play: LondolonPlay, by: Id | None, parts: Iterable[Damage], *, average: bool = False, critical: bool = False
) -> tuple[Hurt, ...]:
    hurts, rolled = [], []
    for part in parts:
        if average:
            printed = int(part.dice.mean) if part.average is None else part.average
            amount = printed + (int(part.dice.mean - part.dice.flat) if critical else 0)
        else:
            roll = play.roll(part.dice.doubled() if critical else part.dice, by, f"{part.type} damage".lstrip())
            amount = roll.total
            if roll.faces:
                rolled.append((roll, part.type))
        hurts.append(_hurt(max(0, amount), part.type))
    if rolled and play.witnessed:
        play.emit(AmountRolled("damage", tuple(rolled)))
    return tuple(hurts)


def roll_amount(play: LondolonPlay, by: Id | None, dice: Dice, what: str) -> int:
    roll = play.roll(dice, by, what)
    if roll.faces:
        play.emit(AmountRolled(what, ((roll, ""),)))
    return max(0, roll.total)


def after_failures(vitals: Vitals, failures: int) -> Vitals:
    failures = min(DECIDING_SAVES, vitals.failures + failures)
    return changed(vitals, failures=failures, status="dead" if failures == DECIDING_SAVES else "dying")


def _wounded(one: Fighter, amount: int, *, critical: bool) -> Vitals:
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
    if not (one.hero or was_down) or excess >= (conditions.hit_point_maximum(one) or 0):
        return changed(vitals, status="dead")
    return after_failures(vitals, 1 + critical) if was_down else changed(vitals, status="dying")


def restore(play: LondolonPlay, who: Id, amount: int) -> None:
    """Heal. Any healing at all brings round one who is down."""
    one = play[who]
    if one.has(conditions.CHILLED) and not play.command.force:
        play.emit(Remarked(f"{one.name} regains no hit points under Chill Touch, unless you force it"))
        return
    vitals, most = one.sheet.vitals, conditions.hit_point_maximum(one)
    if vitals.hp is None or most is None:
        vitals = changed(vitals, taken=max(0, vitals.taken - amount))
    else:
        vitals = changed(vitals, hp=min(most, vitals.hp + amount))
    play.emit(Healed(who, changed(vitals, status="up", successes=0, failures=0) if amount else vitals, amount))
    if one.sheet.status != "up":
        afflictions.follow_status(play, who)


def concentration_dc(damage: int) -> int:
    return max(10, damage // 2)


def _test_concentration(play: LondolonPlay, who: Id, damage: int, earlier: Roll | None) -> Roll:
    dc = concentration_dc(damage)
    throw = d20.save_throw(play[who], "con", "concentration save", d20.PLAIN)
    roll = earlier or throw.make(play, who, dc)
    play.emit(Tested(who, throw.purpose, roll, dc, d20.verdict(roll.total >= dc), "DC"))
    if roll.total < dc:
        effects.lift(play, who, conditions.CONCENTRATING)
    return roll


def _damage(play: LondolonPlay, who: Id, source: Id | None, impact: Impact) -> int:
    one = play[who]
    hurts, defences = after_defences(one, impact)
    dealt = hurts[0].amount if len(hurts) == 1 else sum(hurt.amount for hurt in hurts)
    after = _wounded(one, dealt, critical=impact.critical)
    play.emit(Damaged(who, after, hurts, source, defences))
    if after.status != one.sheet.status:
        afflictions.follow_status(play, who)
    if dealt and one.effects:
        afflictions.wake(play, who)
    return dealt


def land(play: LondolonPlay, blow: Blow, *, concentration_save: Roll | None = None, steady: bool = False) -> None:
    """Apply a blow and record it. A revised one keeps its `concentration_save`, or needs none if `steady`."""
    who, before, mark = blow.target, play.state, len(play.events)
    dealt = _damage(play, who, blow.source, blow.impact) if blow.impact.hurts else 0
    for effect in blow.impact.effects:
        afflictions.inflict(play, who, effect)
    tested = dealt and not steady and play[who].has(conditions.CONCENTRATING)
    roll = _test_concentration(play, who, dealt, concentration_save) if tested else None

    if play.witnessed:
        gained, lost = _effects_changed(before, play.state, play.events[mark:])
        outcome = Outcome(before[who].sheet.vitals, play[who].sheet.vitals, dealt, gained, lost, roll)
        play.emit(Struck(changed(blow, outcome=outcome)))


def _effects_changed(before: State, after: State, events: Iterable[Event]) -> tuple[tuple[Held, ...], tuple[Held, ...]]:
    gained: list[Held] = []
    lost: list[Held] = []
    for who in dict.fromkeys(event.who for event in events if isinstance(event, EffectImposed | EffectLifted)):
        had, has = before[who].effects, after[who].effects
        gained += [Held(who, effect) for effect in has if effect not in had]
        lost += [Held(who, effect) for effect in had if effect not in has]
    return tuple(gained), tuple(lost)
