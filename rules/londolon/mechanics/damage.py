"""Damage and healing: defences, falling to 0, the concentration save, and the record that `revise` uses."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed, shared
from rules.core.dice import Dice, Roll
from rules.core.effects import EffectImposed, EffectLifted
from rules.core.encounter import OBJECT, Id
from rules.core.events import Event, Remarked, Tested, Voice
from rules.core.views import Tone
from rules.londolon.mechanics import condition_rules, conditions, d20
from rules.londolon.mechanics.hp_events import Bolstered, Damaged, Healed
from rules.londolon.statblock import Damage, Defence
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

QUALITIES = ("magical", "silvered", "adamantine")
_HARMLESS_TO_OBJECTS = ("poison", "psychic")


def qualities(*, magical: bool, silvered: bool, adamantine: bool) -> tuple[str, ...]:
    return tuple(name for name, has in zip(QUALITIES, (magical, silvered, adamantine), strict=True) if has)


def _covers(defences: Iterable[Defence], damage_type: str, impact: Payload) -> bool:
    return any(damage_type in each.types and set(each.unless).isdisjoint(impact.qualities) for each in defences)


def is_defenceless(one: Fighter) -> bool:
    """Whether all damage is sure to reach it unchanged."""
    block = one.sheet.block
    return not (block.resistances or block.immunities or block.vulnerabilities or one.effects or one.side == OBJECT)


def after_defences(one: Fighter, impact: Payload) -> tuple[tuple[DamagePart, ...], tuple[str, ...]]:
    """What gets through, with like types added together first, and a word for each defence that applied."""
    if len(impact.hurts) == 1 and is_defenceless(one):
        return impact.hurts, ()
    by_type: dict[str, int] = {}
    for hurt in impact.hurts:
        by_type[hurt.type] = by_type.get(hurt.type, 0) + hurt.amount
    block, petrified = one.sheet.block, one.has("petrified")
    hurts, applied = [], []
    for kind, amount in by_type.items():
        lifeless = (one.side == OBJECT and kind in _HARMLESS_TO_OBJECTS) or (petrified and kind == "poison")
        if lifeless or (block.immunities and _covers(block.immunities, kind, impact)):
            applied.append(f"immune to {amount}")
            amount = 0
        else:
            if petrified or (block.resistances and _covers(block.resistances, kind, impact)):
                applied.append(f"resists {amount}")
                amount //= 2
            if block.vulnerabilities and _covers(block.vulnerabilities, kind, impact):
                applied.append(f"vulnerable to {amount}")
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


@frozen
class Struck(Event):
    tag = "struck"
    blow: Hit

    def apply(self, state: State) -> State:
        scene = changed(state.scene, blows=(*state.scene.blows, self.blow), struck_on=(state.round, state.active))
        return changed(state, scene=scene)


@frozen
class BlowsKept(Event):
    """Only these can still be revised."""

    tag = "blows-kept"
    blows: tuple[Hit, ...] = ()

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, blows=self.blows))


_NO_BLOWS = BlowsKept()
_hurt = shared(DamagePart)


def forget_blows(play: LondolonPlay) -> None:
    """A new roll is coming, or time has passed, so it is too late to revise the last."""
    if play.state.scene.blows:
        play.emit(_NO_BLOWS)


def roll_damage(
    play: LondolonPlay, by: Id | None, parts: Iterable[Damage], *, average: bool = False, critical: bool = False
) -> tuple[DamagePart, ...]:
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
    if not (one.hero or was_down) or excess >= (condition_rules.hit_point_maximum(one) or 0):
        return changed(vitals, status="dead")
    return after_failures(vitals, 1 + critical) if was_down else changed(vitals, status="dying")


def restore(play: LondolonPlay, who: Id, amount: int) -> None:
    """Heal. Any healing at all brings round one who is down."""
    one = play[who]
    if one.has(condition_rules.CHILLED) and not play.command.force:
        play.emit(Remarked(f"{one.name} regains no hit points under Chill Touch, unless you force it"))
        return
    vitals, most = one.sheet.vitals, condition_rules.hit_point_maximum(one)
    if vitals.hp is None or most is None:
        vitals = changed(vitals, taken=max(0, vitals.taken - amount))
    else:
        vitals = changed(vitals, hp=min(most, vitals.hp + amount))
    play.emit(Healed(who, changed(vitals, status="up", successes=0, failures=0) if amount else vitals, amount))
    if one.sheet.status != "up":
        conditions.follow_status(play, who)


def concentration_dc(damage: int) -> int:
    return max(10, damage // 2)


def _test_concentration(play: LondolonPlay, who: Id, damage: int, earlier: Roll | None) -> Roll:
    dc = concentration_dc(damage)
    throw = d20.save_throw(play[who], "con", "concentration save", d20.PLAIN)
    roll = earlier or throw.make(play, who, dc)
    play.emit(Tested(who, throw.purpose, roll, dc, d20.verdict(roll.total >= dc), "DC"))
    if roll.total < dc:
        effects.lift(play, who, condition_rules.CONCENTRATING)
    return roll


def _damage(play: LondolonPlay, who: Id, source: Id | None, impact: Payload) -> int:
    one = play[who]
    hurts, defences = after_defences(one, impact)
    dealt = hurts[0].amount if len(hurts) == 1 else sum(hurt.amount for hurt in hurts)
    after = _wounded(one, dealt, critical=impact.critical)
    play.emit(Damaged(who, after, hurts, source, defences))
    if after.status != one.sheet.status:
        conditions.follow_status(play, who)
    if dealt and one.effects:
        conditions.wake(play, who)
    return dealt


def land(play: LondolonPlay, blow: Hit, *, concentration_save: Roll | None = None, steady: bool = False) -> None:
    """Apply a blow and record it. A revised one keeps its `concentration_save`, or needs none if `steady`."""
    who, before, mark = blow.target, play.state, len(play.events)
    dealt = _damage(play, who, blow.source, blow.impact) if blow.impact.hurts else 0
    for effect in blow.impact.effects:
        conditions.inflict(play, who, effect)
    tested = dealt and not steady and play[who].has(condition_rules.CONCENTRATING)
    roll = _test_concentration(play, who, dealt, concentration_save) if tested else None

    if play.witnessed:
        gained, lost = _effects_changed(before, play.state, play.events[mark:])
        outcome = HitResult(before[who].sheet.vitals, play[who].sheet.vitals, dealt, gained, lost, roll)
        play.emit(Struck(changed(blow, outcome=outcome)))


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
    if points > one.sheet.temp_hp:
        play.emit(Bolstered(who, changed(one.sheet.vitals, temp_hp=points)))
    else:
        play.emit(Remarked(f"{one.name} keeps {one.sheet.temp_hp} temporary hit points: they do not stack"))
