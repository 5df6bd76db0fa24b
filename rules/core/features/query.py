"""The one query: which rules bear on a combatant just now, and what they do to a number."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import define, frozen

from rules.core import zones
from rules.core.dice import Bonus, Dice, sum_of
from rules.core.encounter import OBJECT, AnyCombatant, AnyEncounter, Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.features import parser
from rules.core.features.clauses import Amount, Clause, Grant, Modifier, Phrase, Reach, Test, Trigger, Who
from rules.core.features.vocabulary import Vocabulary

ADVANTAGE, DISADVANTAGE = 1, -1
# The `tie` of an effect by which the GM has said that its holder stands in its source's auras.
IN_AURA = "aura"
_MOST_REMEMBERED = 4096
_WORTH_OF_A_LEAN = 4
# A reason, and ADVANTAGE, DISADVANTAGE or 0.
Lean = tuple[str, int]


@frozen(slots=False, eq=False)
class Rule:
    """One clause of a feature or a condition, and where it came from."""

    name: str
    clause: Clause
    effect: Effect | None = None
    # Whose aura it is. None for one's own.
    owner: Id | None = None

    @property
    def reason(self) -> str:
        """What a roll's line calls it. The players see those lines."""
        return "circumstance" if self.effect and self.effect.secret else self.name


Index = Mapping[str, Sequence[Rule]]
# Keys of an index beside those of clauses: its auras, and whether it has been said to stand in any.
_AURAS, _TOLD = "auras", "told"


@define
class Occasion:
    """What is happening to `one`, whose rules are asked for."""

    state: AnyEncounter
    one: AnyCombatant
    # The other party: whom it attacks, or who attacks it.
    other: AnyCombatant | None = None
    kinds: Collection[str] = ()
    # The damage that was dealt.
    amount: int = 0
    # Those for whom the autopilot guesses the facts that nobody knows.
    guessed: Collection[Id] = ()
    # The rules of the attack or spell itself.
    own: Sequence[Rule] = ()
    # The system's number for the roll that led here, so that taking it back can take back what followed.
    cause: int = 0
    # By how much a save failed.
    short_by: int = 0


@define
class Case:
    """One rule on one occasion, as a fact or a quantity sees it."""

    words: Vocabulary
    rule: Rule
    occasion: Occasion

    @property
    def state(self) -> AnyEncounter:
        return self.occasion.state

    @property
    def owner(self) -> AnyCombatant:
        """Whose feature it is."""
        return self.occasion.one if self.rule.owner is None else self.state[self.rule.owner]

    def who(self, role: str) -> AnyCombatant | None:
        if role == "source":
            effect = self.rule.effect
            is_given = effect is not None and self.rule.owner is None
            return (None if effect.source is None else self.state[effect.source]) if effect and is_given else self.owner
        is_holder = role == "self" or (role == "target") == self.rule.clause.passive
        return self.occasion.one if is_holder else self.occasion.other

    def dice(self, amount: Amount) -> Dice:
        if not amount.quantities:
            return amount.dice
        return amount.dice.plus(sum(sign * self.words.quantities[name](self) for sign, name in amount.quantities))

    def number(self, amount: Amount) -> int:
        return int(self.dice(amount).mean)

    def holds(self, test: Test) -> bool | None:
        """None if it hangs on something that the tracker cannot know."""
        found = _any([_all([self._fact(fact) for fact in facts]) for facts in test.alternatives])
        return found if found is None else found != test.unless

    def _fact(self, fact: Phrase) -> bool | None:
        assert fact.term.handler
        arguments: list[Any] = []
        for each in fact.arguments:
            if isinstance(each, Who) and (each := self.who(each.role)) is None:
                return fact.negated
            arguments.append(each)
        known = fact.term.handler(self, *arguments)
        if known is None and fact.term.guess and self.occasion.one.id in self.occasion.guessed:
            known = fact.term.guess(self, *arguments)
        return None if known is None else bool(known) != fact.negated

    def applies(self) -> bool | None:
        rule, clause, occasion = self.rule, self.rule.clause, self.occasion
        for group in clause.kinds:
            if group.isdisjoint(occasion.kinds):
                return False
        if clause.limit == "once a turn" and occasion.state.round and has_fired(occasion.state, occasion.one.id, rule):
            return False
        found = _all([self.holds(test) for test in clause.tests]) if clause.tests else True
        return True if found is None and (occasion.one.id, rule.name) in occasion.state.vouched else found


def _all(values: Sequence[bool | None]) -> bool | None:
    return False if False in values else None if None in values else True


def _any(values: Sequence[bool | None]) -> bool | None:
    return True if True in values else None if None in values else False


def has_fired(state: AnyEncounter, who: Id, rule: Rule) -> bool:
    """In this turn."""
    return any(mark[:3] == (who, rule.name, rule.clause.key) for mark in state.fired)


# What a combatant has.


def clauses_of(words: Vocabulary, text: str) -> tuple[Clause, ...]:
    """A saved line that cannot be read, as when its plug-in has changed, does nothing."""
    try:
        return parser.read(words, text)
    except NotUnderstood:
        return ()


def lines_of(words: Vocabulary, effect: Effect) -> list[str]:
    """An effect's rules. One from an old save has no line of its own, and goes by its name."""
    named = words.conditions.get(f"{effect.name} {effect.amount}") or words.conditions.get(effect.name)
    # One with an amount and no line has had its effect already, or only marks a running spell.
    own = effect.does or (effect.listed and not effect.amount and words.named(effect.name))
    return [line for line in (named, own) if line]


def rules_of(words: Vocabulary, name: str, text: str, effect: Effect | None = None) -> list[Rule]:
    return [Rule(name, clause, effect) for clause in clauses_of(words, text)]


def _indexed(words: Vocabulary, one: AnyCombatant, part: Any) -> Index:
    rules = [
        rule
        for each in (*words.innate(part), *one.sheet.features)
        for rule in rules_of(words, each.name, each.does)
        if each.standing or (isinstance(rule.clause, Trigger) and rule.clause.optional)
    ]
    for effect in one.effects:
        rules += [rule for line in lines_of(words, effect) for rule in rules_of(words, effect.name, line, effect)]
    index: dict[str, list[Rule]] = {_TOLD: []} if any(effect.tie == IN_AURA for effect in one.effects) else {}
    for rule in rules:
        if rule.clause.aura:
            index.setdefault(_AURAS, []).append(rule)
        if not rule.clause.aura or rule.clause.aura.side == "allies":
            index.setdefault(rule.clause.key, []).append(rule)
    return index


# By the ids of what an index is made from. Holding those objects keeps their ids from passing to others.
_remembered: dict[tuple[int, int, int, int], tuple[Any, ...]] = {}
# Each combatant's latest entry, which is nearly always the one wanted, and is quicker to find.
_latest: dict[Id, tuple[Any, ...]] = {}


def index_of(words: Vocabulary, one: AnyCombatant) -> Index:
    """A combatant's own rules, by subject, moment or grant. It is empty for most."""
    sheet = one.sheet
    part = words.innate_part(sheet)
    found = _latest.get(one.id)
    if not (
        found and found[1] is one.effects and found[2] is part and found[3] is sheet.features and found[4] is words
    ):
        key = id(one.effects), id(part), id(sheet.features), id(words)
        if (found := _remembered.get(key)) is None:
            if len(_remembered) >= _MOST_REMEMBERED:
                _remembered.clear()
                _latest.clear()
            found = _remembered[key] = _indexed(words, one, part), one.effects, part, sheet.features, words
        _latest[one.id] = found
    index: Index = found[0]
    return index


def may_have(words: Vocabulary, one: AnyCombatant, keys: frozenset[str]) -> bool:
    """Whether a rule with any of these keys could bear on it, its own or from an aura."""
    index = index_of(words, one)
    return bool(one.zone) or _TOLD in index or not keys.isdisjoint(index)


def is_on_side(reach: Reach, owner: AnyCombatant, other: AnyCombatant) -> bool:
    if other.waiting or other.sheet.finished or other.side == OBJECT:
        return False
    return other.id != owner.id if reach.side == "others" else (other.side == owner.side) == (reach.side == "allies")


def auras_of(words: Vocabulary, one: AnyCombatant) -> Sequence[Rule]:
    return index_of(words, one).get(_AURAS, ())


def auras_around(words: Vocabulary, state: AnyEncounter, one: AnyCombatant, key: str) -> Iterator[tuple[Rule, bool]]:
    """Others' auras that reach it or might, each with whether that is known."""
    told = {effect.source for effect in one.effects if effect.tie == IN_AURA}
    for owner in state.combatants.values():
        for rule in auras_of(words, owner):
            reach = rule.clause.aura
            if rule.clause.key == key and reach and owner.id != one.id and owner.fighting:
                near = zones.within(state, owner.id, one.id, reach.feet)
                if near is not False and is_on_side(reach, owner, one):
                    yield Rule(rule.name, rule.clause, rule.effect, owner.id), bool(near) or owner.id in told


def candidates(words: Vocabulary, state: AnyEncounter, one: AnyCombatant, key: str) -> Sequence[Rule]:
    """Its rules of this key, before their tests. This is the quick way to learn that there are none."""
    index = index_of(words, one)
    own = index.get(key, ())
    if not (one.zone or _TOLD in index):
        return own
    return [*own, *(rule for rule, known in auras_around(words, state, one, key) if known)]


def in_force(words: Vocabulary, occasion: Occasion, key: str) -> list[Rule]:
    """The rules of this key that are known to apply."""
    rules = candidates(words, occasion.state, occasion.one, key)
    if occasion.own:
        rules = [*(rule for rule in occasion.own if rule.clause.key == key), *rules]
    if not rules:
        return []
    applying = [rule for rule in rules if Case(words, rule, occasion).applies()]
    return _strongest(words, applying, occasion) if len(applying) > 1 else applying


def in_doubt(words: Vocabulary, occasion: Occasion, key: str) -> list[Rule]:
    """Those that wait for a word from the table: a choice, or a fact or a distance that the tracker lacks."""
    own = [(rule, True) for rule in index_of(words, occasion.one).get(key, ())]
    doubts = []
    for rule, reaches in (*own, *auras_around(words, occasion.state, occasion.one, key)):
        applies = Case(words, rule, occasion).applies()
        is_choice = isinstance(rule.clause, Trigger) and rule.clause.optional
        if applies is None or (applies and (is_choice or not reaches or lacks_audience(rule, occasion))):
            doubts.append(rule)
    return doubts


def reaches_around(rule: Rule) -> bool:
    """Whether it befalls everyone within some distance."""
    return isinstance(rule.clause, Trigger) and any(isinstance(each.who, Reach) for each in rule.clause.outcomes)


def lacks_audience(rule: Rule, occasion: Occasion) -> bool:
    return not occasion.one.zone and reaches_around(rule)


def _strongest(words: Vocabulary, rules: list[Rule], occasion: Occasion) -> list[Rule]:
    """Two effects of one name do not add up. What has no size, such as `ends`, is left to each."""

    def size(rule: Rule) -> float:
        clause = rule.clause
        if isinstance(clause, Modifier) and clause.amount.quantities:
            return abs(Case(words, rule, occasion).dice(clause.amount).mean)
        return clause.strength

    sizes: dict[str, dict[tuple[int, Id | None], float]] = {}
    for rule in rules:
        rivals, instance = sizes.setdefault(rule.name.lower(), {}), (id(rule.effect), rule.owner)
        rivals[instance] = rivals.get(instance, 0) + size(rule)
    best = {name: max(rivals, key=rivals.__getitem__) for name, rivals in sizes.items()}
    return [rule for rule in rules if not size(rule) or best[rule.name.lower()] == (id(rule.effect), rule.owner)]


def granted(words: Vocabulary, occasion: Occasion, key: str) -> list[tuple[Rule, tuple[Any, ...]]]:
    """Each grant of this key that is in force, with the values of its slots."""
    rules = in_force(words, occasion, key)
    return [(rule, rule.clause.phrase.arguments) for rule in rules if isinstance(rule.clause, Grant)] if rules else []


def grant_on(words: Vocabulary, one: AnyCombatant, key: str) -> str:
    """The name of whatever gives it a `plain` grant, or nothing."""
    rules = index_of(words, one).get(key)
    return rules[0].name if rules else ""


# What they do to a number.


@frozen
class Added:
    """Dice, or damage of a type of its own."""

    reason: str
    dice: Dice
    damage_type: str = ""

    def __str__(self) -> str:
        signed = str(self.dice) if str(self.dice).startswith("-") else f"+{self.dice}"
        return " ".join(filter(None, (signed.replace("1d", "d", signed[1:3] == "1d"), self.damage_type, self.reason)))


@frozen(slots=False)
class Adjustment:
    """All that the modifiers in force do to one roll or figure, each part with its reason."""

    bonuses: tuple[Bonus, ...] = ()
    added: tuple[Added, ...] = ()
    leans: tuple[Lean, ...] = ()
    # A change of `base`, `times`, `min` or `max`, with its reason and its number.
    limits: tuple[tuple[str, str, float], ...] = ()
    # Why it fails with no roll.
    fails: str = ""
    # The rules that a roll uses up, each with its holder.
    limited: tuple[tuple[Id, Rule], ...] = ()

    def __add__(self, other: "Adjustment") -> "Adjustment":
        if other is UNCHANGED or self is UNCHANGED:
            return self if other is UNCHANGED else other
        return Adjustment(
            self.bonuses + other.bonuses,
            self.added + other.added,
            self.leans + other.leans,
            self.limits + other.limits,
            self.fails or other.fails,
            self.limited + other.limited,
        )

    @property
    def lean(self) -> int:
        """Any advantage and any disadvantage cancel, however many there are of each."""
        return sum({way for _, way in self.leans}) if self.leans else 0

    @property
    def worth(self) -> int:
        """About what it adds to a d20, for the autopilot's estimates."""
        return round(sum_of(self.bonuses) + sum(each.dice.mean for each in self.added)) + _WORTH_OF_A_LEAN * self.lean

    def limiting(self, total: int, changes: Iterable[str] = ("times", "min", "max")) -> list[Bonus]:
        """What the limits add to a total."""
        steps = []
        for wanted in changes:
            for change, reason, number in self.limits:
                if change == wanted:
                    now = total * number if change == "times" else (min if change == "max" else max)(total, number)
                    steps += [(reason, int(now) - total)] if int(now) != total else []
                    total = int(now)
        return steps

    def shifts(self, figure: int) -> list[Bonus]:
        """Each change to a figure that is not rolled, such as a speed."""
        if self is UNCHANGED:
            return []
        steps = [*self.limiting(figure, ("base",)), *self.bonuses]
        return [*steps, *self.limiting(figure + sum_of(steps))]


UNCHANGED = Adjustment()


def adjustment(words: Vocabulary, occasion: Occasion, subject: str) -> Adjustment:
    return adjustment_by(words, occasion, in_force(words, occasion, subject))


def adjustment_by(words: Vocabulary, occasion: Occasion, rules: Iterable[Rule]) -> Adjustment:
    total = UNCHANGED
    for rule in rules:
        total += _adjustment(Case(words, rule, occasion))
    return total


def _adjustment(case: Case) -> Adjustment:
    clause, reason = case.rule.clause, case.rule.reason
    assert isinstance(clause, Modifier)
    limited = ((case.occasion.one.id, case.rule),) if clause.limit else ()
    match clause.change:
        case "adv" | "dis":
            return Adjustment(leans=((reason, ADVANTAGE if clause.change == "adv" else DISADVANTAGE),), limited=limited)
        case "fail":
            return Adjustment(fails=reason, limited=limited)
        case "add":
            dice = case.dice(clause.amount)
            if dice.pools or clause.damage_type:
                return Adjustment(added=(Added(reason, dice, clause.damage_type),), limited=limited)
            return Adjustment(bonuses=((reason, dice.flat),), limited=limited)
    number = clause.factor if clause.change == "times" else case.number(clause.amount)
    return Adjustment(limits=((clause.change, reason, number),), limited=limited)


def change_to(
    words: Vocabulary,
    state: AnyEncounter,
    subject: str,
    one: AnyCombatant,
    other: AnyCombatant | None = None,
    kinds: Collection[str] = (),
) -> Adjustment:
    """As `adjustment`, and quick for one who has no such rules."""
    if not candidates(words, state, one, subject):
        return UNCHANGED
    return adjustment(words, Occasion(state, one, other, kinds), subject)


def change_to_attack(
    words: Vocabulary, state: AnyEncounter, attacker: AnyCombatant, target: AnyCombatant, kinds: Collection[str]
) -> Adjustment:
    """By the rules of both."""
    ours = change_to(words, state, "attack", attacker, target, kinds)
    return ours + change_to(words, state, "attacked", target, attacker, kinds)


def figure(words: Vocabulary, state: AnyEncounter, subject: str, one: AnyCombatant, own: int) -> int:
    """A number that is not rolled, as it stands against anyone."""
    change = change_to(words, state, subject, one)
    return own if change is UNCHANGED else own + sum_of(change.shifts(own))
