"""Rules that wait for a word from the table: someone's choice, or a fact that the tracker lacks. `use` takes one."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from rules.core import effects
from rules.core.copying import changed
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.features import query, triggers
from rules.core.features.clauses import Modifier, Phrase, Trigger
from rules.core.features.query import Case, Occasion, Rule
from rules.core.features.wording import describe_clause, describe_test
from rules.core.text import fold
from rules.londolon.mechanics import budget, condition_rules, d20, outcomes, retries, revising, words
from rules.londolon.mechanics.hero_words import WHEN_FAILING_CHECK
from rules.londolon.mechanics.trait_words import WHEN_SUBJECTED, weapon_kind
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Damage
from rules.londolon.state import Fighter, Hit, LondolonPlay, State

_TURN_EDGES = (triggers.TURN_START, triggers.TURN_END)


@frozen
class Opening:
    """A rule that could be taken now, on this occasion."""

    rule: Rule
    occasion: Occasion

    @property
    def owner(self) -> Fighter:
        return Case(WORDS, self.rule, self.occasion).owner

    @property
    def is_choice(self) -> bool:
        return isinstance(self.rule.clause, Trigger) and self.rule.clause.optional

    @property
    def needs_names(self) -> bool:
        return query.lacks_audience(self.rule, self.occasion)

    @property
    def gist(self) -> str:
        """What would be gained, where a word or two can say it."""
        case, clause = Case(WORDS, self.rule, self.occasion), self.rule.clause
        first = clause.outcomes[0] if isinstance(clause, Trigger) else None
        if first and first.term.key == "save":
            return f"DC {case.number(first.arguments[1])}"
        if isinstance(clause, Modifier) and clause.key == "damage" and self.owner.hero:
            return f"+{case.dice(clause.amount)}"
        return "turns the hit" if first and first.term.key == "parry" else ""

    @property
    def proviso(self) -> str:
        """What whoever takes it vouches for."""
        case = Case(WORDS, self.rule, self.occasion)
        unknown = [describe_test(WORDS, test) for test in self.rule.clause.tests if case.holds(test) is None]
        if unknown and self.rule.clause.key == "damage" and self.owner.hero:
            # Its player knows the terms, which would fill the pane.
            return f"{self.gist} if it applies"
        return "if near" if self.rule.owner is not None and not self.owner.zone else "".join(unknown[:1])


def _occasions(state: State, hit: Hit) -> Iterator[tuple[str, Occasion]]:
    """The moments and subjects that a hit leaves open, each as its holder sees it."""
    target, source = state[hit.target], None if hit.source is None else state[hit.source]
    dealt = hit.outcome.dealt if hit.outcome else 0
    kinds = (*hit.kinds, *hit.impact.qualities, *(hurt.type for hurt in hit.impact.hurts))
    suffered = Occasion(state, target, source, kinds, dealt, cause=hit.serial)
    done = source and Occasion(state, source, target, kinds, dealt, cause=hit.serial)
    if short := hit.shortfall:
        if short.target is None:
            yield WHEN_FAILING_CHECK, suffered
        else:
            yield words.ON_MISS, evolve(suffered, other=state[short.target])
            yield words.WHEN_MISSED, evolve(suffered, one=state[short.target], other=target)
        return
    if hit.roll and done:
        dealing = evolve(done, other=revising.as_before(target, hit))
        yield from ((triggers.ON_HIT, done), ("damage", dealing), (triggers.WHEN_HIT, suffered))
    if (short_by := revising.short_by(hit)) is not None:
        failed = evolve(suffered, short_by=short_by, kinds=("con", "concentration") if hit.short_by is None else kinds)
        yield from ((words.WHEN_FAILING, failed), ("saves", failed))
    if hit.impact.hurts:
        yield WHEN_SUBJECTED, suffered
    if dealt:
        yield triggers.WHEN_DAMAGED, suffered
    if hit.outcome and hit.outcome.before.status == "up" != hit.outcome.after.status:
        yield triggers.AT_ZERO, suffered
        yield from [(words.ON_DEATH, suffered)] if target.sheet.finished else ()
        yield from [(words.ON_KILL, done)] if done else ()


def _could_matter(opening: Opening, hit: Hit) -> bool:
    clause, case = opening.rule.clause, Case(WORDS, opening.rule, opening.occasion)
    is_over = case.state[hit.target].sheet.finished or not _is_this_turn(case.state)
    if is_over and clause.key in (triggers.ON_HIT, "damage") and opening.owner.hero:
        return False
    if isinstance(clause, Modifier):
        enough = clause.key == "damage" or case.dice(clause.amount).maximum >= (revising.short_by(hit) or 0)
        return clause.change == "add" and enough
    assert isinstance(clause, Trigger)
    for part in clause.parts:
        if isinstance(part, Phrase) and part.term.key == "save" and clause.key == triggers.AT_ZERO:
            one, (ability, dc, *_) = opening.occasion.one, part.arguments
            return case.number(dc) <= 20 + d20.save_throw(case.state, one, ability, "").bonus
        if isinstance(part, Phrase) and part.term.key in ("parry", "boost"):
            to_parry = None if hit.margin is None else hit.margin + 1
            needed = revising.short_by(hit) if part.term.key == "boost" else to_parry
            return needed is not None and case.dice(part.arguments[0]).maximum >= needed
    return True


def _is_this_turn(state: State) -> bool:
    """Whether the hits that can be answered fell in the turn in progress."""
    return state.scene.struck_on == (state.round, state.active)


def _mark_of(opening: Opening) -> str:
    """It is put among the kinds of the hit that it has answered, since those outlast the turn."""
    return f"answered by {opening.occasion.one.id} with {opening.rule.name}"


def _is_available(opening: Opening) -> bool:
    rule, occasion = opening.rule, opening.occasion
    if occasion.cause and rule.clause.limit == "once a turn" and not _is_this_turn(occasion.state):
        return False
    taken = (occasion.one.id, rule.name, f"{rule.clause.key} {occasion.cause}")
    return not any(mark[:3] == taken for mark in occasion.state.fired) and (
        rule.effect is not None or WORDS.has_use(opening.owner, rule.name)
    )


def _riders_in_doubt(occasion: Occasion, key: str) -> list[Rule]:
    """Those of the attack itself, such as the harm that a gore does after a run-up."""
    state = occasion.state
    is_fresh = key == triggers.ON_HIT and _is_this_turn(state)
    attacks = occasion.one.sheet.listed_attacks if is_fresh else ()
    made = (each for each in attacks if each.does and weapon_kind(each.name) in occasion.kinds)
    rules = (rule for each in made for rule in query.rules_of(WORDS, each.name, each.does or ""))
    return [rule for rule in rules if rule.clause.key == key and Case(WORDS, rule, occasion).applies() is None]


def _left_out(occasion: Occasion, key: str) -> list[Rule]:
    """Dice that come once a turn and have not come yet, because the damage was called out."""
    rules = query.in_force(WORDS, occasion, key) if key == "damage" else ()
    return [
        rule
        for rule in rules
        if isinstance(rule.clause, Modifier) and rule.clause.limit == "once a turn" and rule.clause.amount.dice.pools
        if not query.has_fired(occasion.state, occasion.one.id, rule)
    ]


def after_hits(state: State, *, useful_only: bool = True) -> list[Opening]:
    """Answers to the last command's hits and failed saves, the latest first."""
    found = []
    for hit in reversed(state.scene.blows):
        if hit.target in state.combatants and revising.is_open(state, hit):
            for key, occasion in _occasions(state, hit):
                rules = (
                    *query.in_doubt(WORDS, occasion, key),
                    *_riders_in_doubt(occasion, key),
                    *_left_out(occasion, key),
                )
                openings = (each for rule in rules if _mark_of(each := Opening(rule, occasion)) not in hit.kinds)
                found += [
                    each for each in openings if _is_available(each) and (not useful_only or _could_matter(each, hit))
                ]
    return found


def on_turn(state: State) -> list[Opening]:
    """For whoever is up: what may have set in as the turn began, and what may help its attacks."""
    if state.active is None or (one := state[state.active]).sheet.finished:
        return []
    occasion, spent = Occasion(state, one), one.sheet.spent
    edges = _TURN_EDGES[spent.action :]
    found = [Opening(rule, occasion) for key in edges for rule in query.in_doubt(WORDS, occasion, key)]
    may_attack = not condition_rules.hindrance(one) and (not spent.action or budget.attacks_left(one.sheet))
    foe = next(iter(state.opponents(one)), None) if may_attack and query.index_of(WORDS, one).get("attack") else None
    if foe:
        attacking = Occasion(state, one, foe, ("melee", "ranged", "weapon"))
        found += [Opening(rule, attacking) for rule in query.in_doubt(WORDS, attacking, "attack")]
    return [each for each in found if _is_available(each) and not query.has_fired(state, one.id, each.rule)]


def can_pay(state: State, opening: Opening) -> bool:
    """A reaction is judged as its owner stood before the hit, which may have felled them."""
    one = opening.owner
    ability = None if opening.rule.effect else one.sheet.ability(opening.rule.name)
    if ability is None or ability.section == "trait" or ability.attack:
        return True
    if ability.section == "reaction" and opening.occasion.cause and opening.occasion.one.id == one.id:
        hit = revising.by_serial(state, opening.occasion.cause)
        if hit.target == one.id:
            return revising.could_react_to(state, one, hit)
    return not budget.objection(state, one, ability.section, ability.cost)


def open_now(state: State) -> list[Opening]:
    """One for each feature and occasion, the most pressing first."""
    by_feature: dict[tuple[Id, str, Id], Opening] = {}
    for each in (*after_hits(state), *on_turn(state)):
        by_feature.setdefault((each.owner.id, each.rule.name, each.occasion.one.id), each)
    return [each for each in by_feature.values() if can_pay(state, each)]


def openings_for(state: State, one: Fighter, name: str, targets: Sequence[Id]) -> list[Opening]:
    """The clauses of one feature that answer the latest hit that any of them can."""

    def fits(each: Opening) -> bool:
        involved = {each.occasion.one.id, each.occasion.other.id if each.occasion.other else None}
        is_meant = not targets or each.needs_names or not involved.isdisjoint(targets)
        return each.owner.id == one.id and fold(each.rule.name) == fold(name) and is_meant

    found = list(filter(fits, after_hits(state, useful_only=False)))
    if found and all(each.is_choice for each in found):
        # One use buys one of its choices: the first that could matter.
        useful = [each for each in found if _could_matter(each, revising.by_serial(state, each.occasion.cause))]
        found = [each for each in useful or found if each.rule.clause.key == (useful or found)[0].rule.clause.key]
    return [each for each in found if each.occasion.cause == found[0].occasion.cause]


def take(play: LondolonPlay, openings: Sequence[Opening], named: Sequence[Id] = ()) -> None:
    """Added damage comes first, as it belongs to the hit."""
    for opening in sorted(openings, key=lambda each: isinstance(each.rule.clause, Trigger)):
        rule, occasion = opening.rule, opening.occasion
        play.emit(triggers.Triggered(occasion.one.id, rule.name, f"{rule.clause.key} {occasion.cause}", quiet=True))
        if hit := next((each for each in play.state.scene.blows if each.serial == occasion.cause), None):
            revising.restate(play, hit, changed(hit, kinds=(*hit.kinds, _mark_of(opening))))
        if isinstance(rule.clause, Trigger):
            triggers.run(play, rule, occasion, named if opening.needs_names else ())
        elif isinstance(rule.clause, Modifier) and rule.clause.change == "add":
            triggers.note(play, occasion.one.id, rule)
            dice = Case(WORDS, rule, occasion).dice(rule.clause.amount)
            if rule.clause.key == "damage":
                outcomes.add_damage(play, occasion, [Damage(dice, rule.clause.damage_type)])
            else:
                retries.boost_by(play, occasion, rule.name, play.roll(dice, purpose=rule.name).total)


def nothing_to_answer(one: Fighter, name: str, rules: Sequence[Rule]) -> str:
    """What to say of a feature that is only ever an answer, or nothing for any other."""
    if rules and all(isinstance(rule.clause, Trigger) and rule.clause.optional for rule in rules):
        when = describe_clause(WORDS, rules[0].clause).partition(", if it chooses")[0]
        return f"{name} has nothing to answer: {one.name} can use it {when}"
    return ""


def use_by_hand(play: LondolonPlay, one: Fighter, rules: Sequence[Rule], targets: Sequence[Id]) -> None:
    """`use` on a standing feature with no hit to answer: vouch for its facts, or set it off for those named."""
    name, state = rules[0].name, play.state
    compulsory = [rule for rule in rules if isinstance(rule.clause, Trigger) and not rule.clause.optional]
    # One that waits for a fact is what the GM has been offered.
    trigger = min(compulsory, key=lambda rule: not (rule.clause.tests and rule.clause.key in _TURN_EDGES), default=None)
    if any(rule.clause.tests for rule in rules):
        play.emit(triggers.Vouched(one.id, name))
    if trigger and (targets or trigger.clause.key in _TURN_EDGES):
        _set_off_by_hand(play, one, trigger, targets)
    elif any(rule.clause.aura for rule in rules) and targets:
        for who in (who for who in targets if who != one.id):
            effects.impose(play, who, Effect(f"in {name.lower()}", source=one.id, tie=query.IN_AURA))
    elif play.state is state:
        play.emit(Remarked(f"{name} applies by itself"))


def _set_off_by_hand(play: LondolonPlay, one: Fighter, rule: Rule, targets: Sequence[Id]) -> None:
    if query.lacks_audience(rule, Occasion(play.state, one)):
        if not targets:
            raise NotUnderstood(f"Name those whom {rule.name} reaches")
        triggers.run(play, rule, Occasion(play.state, one), targets)
        return
    if rule.clause.aura and not targets and play.state.active is not None:
        targets = (play.state.active,)
    for who in targets or (one.id,):
        holder, other = (who, None) if rule.clause.aura else (one.id, None if who == one.id else who)
        aimed = evolve(rule, owner=one.id) if rule.clause.aura else rule
        occasion = Occasion(play.state, play[holder], None if other is None else play[other], WORDS.kinds)
        case, name = Case(WORDS, aimed, occasion), play[holder].name
        unmet = [describe_test(WORDS, test) for test in rule.clause.tests if case.holds(test) is False]
        if (holder, rule.name, rule.clause.key, other) in play.state.fired and not play.command.force:
            play.emit(Remarked(f"{rule.name} has happened already this turn for {name}"))
        elif unmet and not play.command.force:
            play.emit(Remarked(f"{rule.name} does nothing for {name}: it holds only {unmet[0]}"))
        else:
            triggers.run(play, aimed, occasion)
