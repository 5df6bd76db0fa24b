"""What the rules in force do to a hit, in a game where one stands once it is dealt."""

from collections.abc import Callable, Collection, Mapping

from attrs import field, frozen

from rules.core.copying import changed
from rules.core.dice import Bonus, Dice, Roll
from rules.core.effects import IMMUNE
from rules.core.encounter import AnyCombatant, AnyEncounter, Id
from rules.core.events import Event, PublicEvent, Remarked, Voice
from rules.core.features import answers, query, rolls, standard, triggers
from rules.core.features.clauses import Amount
from rules.core.features.query import UNCHANGED, Adjustment, Occasion
from rules.core.features.standard import RESIST, VULNERABLE
from rules.core.features.triggers import Firing
from rules.core.features.vocabulary import Vocabulary
from rules.core.play import AnyPlay
from rules.core.views import Tone

_DEFENCES = ((IMMUNE, "is immune to", 0.0), (RESIST, "resists", 0.5), (VULNERABLE, "is vulnerable to", 2.0))


@frozen
class Blow:
    """Harm on its way to `who`. Of the whole `amount`, the parts in `typed` are not of its own `type`."""

    who: Id
    amount: int
    type: str = ""
    source: Id | None = None
    kinds: tuple[str, ...] = ()
    typed: Mapping[str, int] = field(factory=dict)

    @property
    def parts(self) -> dict[str, int]:
        parts = dict(self.typed)
        parts[self.type] = parts.get(self.type, 0) + self.amount - sum(self.typed.values())
        return parts

    def suffered(self, play: AnyPlay, types: Collection[str] = ()) -> Occasion:
        source = None if self.source is None else play[self.source]
        kinds = (*self.kinds, *(types or self.parts))
        return Occasion(play.state, play[self.who], source, kinds, self.amount, play.piloted)


@frozen
class TempSet(Event):
    """For a sheet that has `temp_hp`."""

    tag = "temp-set"
    who: Id
    points: int

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return state.with_sheet(self.who, changed(state[self.who].sheet, temp_hp=self.points))

    def tell(self, voice: Voice) -> str:
        name, lost = voice.name(self.who), voice.before[self.who].sheet.temp_hp - self.points
        if lost > 0:
            return f"{name} loses {lost} temporary hit points, and has {self.points}"
        return f"{name} has {self.points} temporary hit points"

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if voice.is_open(self.who) else ""


@frozen
class Fell(PublicEvent):
    """Of a `Body`, when no damage says so: as when what it did at 0 hit points has not kept it up."""

    tag = "fell"
    who: Id
    status: str
    hp: int | None

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return state.with_sheet(self.who, changed(state[self.who].sheet, status=self.status, hp=self.hp))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} is {self.status}"

    def tone(self) -> Tone:
        return "good" if self.status == "up" else "bad"


def bolster(firing: Firing, amount: Amount) -> None:
    """The outcome `TEMP`."""
    one, points = firing.one, standard.amount_rolled(firing, amount)
    if points > one.sheet.temp_hp:
        firing.play.emit(TempSet(one.id, points))
    else:
        firing.play.emit(Remarked(f"{one.name} keeps {one.sheet.temp_hp} temporary hit points: they do not stack"))


def roll_damage(
    play: AnyPlay, dice: Dice, by: Id, bonuses: tuple[Bonus, ...], change: Adjustment, *, critical: bool = False
) -> tuple[Roll, dict[str, int]]:
    """The whole roll, and the parts of it that have types of their own. Nothing is added to a total that is called."""
    if change is UNCHANGED:
        return play.roll(dice, by, "damage", bonuses), {}
    roll = rolls.roll(play, dice, by, "damage", bonuses, changed(change, added=(), limits=()), reminder=change)
    if roll.dice is None:
        return roll, {}
    typed: dict[str, int] = {}
    for each in change.added:
        more = play.roll(each.dice.doubled() if critical else each.dice, purpose=each.reason).total
        roll = rolls.plus(roll, [(f"{each.damage_type} {each.reason}".lstrip(), more)])
        if each.damage_type and more > 0:
            typed[each.damage_type] = typed.get(each.damage_type, 0) + more
    whole, roll = max(1, roll.total, sum(typed.values())), rolls.plus(roll, change.limiting(roll.total))
    return roll, {kind: part * max(0, roll.total) // whole for kind, part in typed.items()}


def defences(words: Vocabulary, occasion: Occasion, damage_type: str) -> list[tuple[str, str, float]]:
    """Each that applies: what it is, what gives it, and what it multiplies the damage by."""
    found: list[tuple[str, str, float]] = []
    for key, deed, factor in _DEFENCES:
        if not query.candidates(words, occasion.state, occasion.one, key):
            continue
        granting = (rule for rule, (types,) in query.granted(words, occasion, key) if {damage_type, "all"} & {*types})
        if rule := next(granting, None):
            found.append((deed, rule.name, factor))
    return found


def _after_defences(play: AnyPlay, blow: Blow) -> dict[str, int]:
    parts = blow.parts
    for kind, amount in parts.items():
        for deed, name, factor in defences(play.system.vocabulary, blow.suffered(play, (kind,)), kind):
            if amount:
                play.emit(Remarked(f"{play[blow.who].name} {deed} {f'{amount} {kind}'.rstrip()} by {name}"))
            parts[kind] = amount = int(amount * factor)
    return {kind: amount for kind, amount in parts.items() if amount}


def is_plain(play: AnyPlay, one: AnyCombatant) -> bool:
    """Whether no rule can bear on it, and no aura need be offered for it. This is the quick way out."""
    if one.zone or one.effects or (play.witnessed and one.id not in play.piloted):
        return False
    return not (one.sheet.temp_hp or query.index_of(play.system.vocabulary, one))


def suffer(play: AnyPlay, blow: Blow, wound: Callable[[Blow], None]) -> int:
    """Take off defences and temporary hit points, `wound` with the rest, and give what was dealt."""
    if is_plain(play, one := play[blow.who]):
        wound(blow)
        return blow.amount
    parts = _after_defences(play, blow)
    dealt = sum(parts.values())
    occasion = changed(blow, amount=dealt).suffered(play, parts)
    stirred = triggers.due(play, triggers.WHEN_DAMAGED, occasion) if dealt else []
    if soaked := min(dealt, one.sheet.temp_hp):
        play.emit(TempSet(one.id, one.sheet.temp_hp - soaked))
    wound(changed(blow, amount=dealt - soaked, kinds=tuple(occasion.kinds), typed={}))
    triggers.set_off(play, stirred)
    if dealt:
        answers.leave_open(play, triggers.WHEN_DAMAGED, occasion)
    return dealt


def last_stand(play: AnyPlay, blow: Blow, at_zero: Event) -> bool:
    """If anything happens `at 0 hp`, emit the event that leaves it there on its feet, carry that out, and say so."""
    if is_plain(play, play[blow.who]):
        return False
    occasion = blow.suffered(play)
    answers.leave_open(play, triggers.AT_ZERO, occasion)
    if due := triggers.due(play, triggers.AT_ZERO, occasion):
        play.emit(at_zero)
        triggers.set_off(play, due, now=True)
    return bool(due)


def landed(play: AnyPlay, attacker: Id, target: Id, kinds: Collection[str], dealt: int = 0) -> None:
    """An attack has hit, and done any damage that it does."""
    for moment, who, other in ((triggers.ON_HIT, attacker, target), (triggers.WHEN_HIT, target, attacker)):
        if not is_plain(play, play[who]):
            occasion = Occasion(play.state, play[who], play[other], kinds, dealt)
            answers.leave_open(play, moment, occasion)
            if dealt and moment == triggers.ON_HIT:
                answers.leave_open(play, "damage", occasion)
            triggers.set_off(play, triggers.due(play, moment, occasion))
