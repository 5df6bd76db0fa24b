"""Which of the core's offers Londolon's record of hits leaves open, and taking one."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.features import offers, query, triggers
from rules.core.features.clauses import Modifier, Phrase, Trigger
from rules.core.features.offers import Opening
from rules.core.features.query import Case, Occasion, Rule
from rules.londolon.mechanics import budget, condition_rules, d20, outcomes, retries, revising, words
from rules.londolon.mechanics.hero_words import WHEN_FAILING_CHECK
from rules.londolon.mechanics.trait_words import WHEN_SUBJECTED, weapon_kind
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Damage
from rules.londolon.state import Fighter, Hit, LondolonPlay, State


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
    clause, case = opening.rule.clause, opening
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
    return not any(mark[:3] == taken for mark in occasion.state.fired) and opening.has_use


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
                openings = (each for rule in rules if _mark_of(each := Opening(WORDS, rule, occasion)) not in hit.kinds)
                found += [
                    each for each in openings if _is_available(each) and (not useful_only or _could_matter(each, hit))
                ]
    return found


def on_turn(state: State) -> list[Opening]:
    """For whoever is up, as far as its turn has gone."""
    if state.active is None:
        return []
    spent = (one := state[state.active]).sheet.spent
    may_attack = not condition_rules.hindrance(one) and (not spent.action or budget.attacks_left(one.sheet))
    kinds = ("melee", "ranged", "weapon") if may_attack and query.index_of(WORDS, one).get("attack") else ()
    return list(filter(_is_available, offers.on_turn(WORDS, state, offers.TURN_EDGES[spent.action :], kinds)))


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
    found = [each for each in after_hits(state, useful_only=False) if each.is_meant(one.id, name, targets)]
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
            dice = opening.dice(rule.clause.amount)
            if rule.clause.key == "damage":
                outcomes.add_damage(play, occasion, [Damage(dice, rule.clause.damage_type)])
            else:
                retries.boost_by(play, occasion, rule.name, play.roll(dice, purpose=rule.name).total)
