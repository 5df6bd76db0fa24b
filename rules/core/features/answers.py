"""Offers and `use` in a game that keeps no record of its hits: a moment that someone could answer is kept instead."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from attrs import frozen

from rules.core import effects, loot
from rules.core.body import Body
from rules.core.copying import changed
from rules.core.dice import Dice, Roll
from rules.core.encounter import AnyCombatant, AnyEncounter, FailedSave, Id, OpenMoment
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Remarked, Tested, Voice
from rules.core.features import offers, query, rolls, triggers
from rules.core.features.clauses import Modifier, Phrase, Trigger
from rules.core.features.offers import Opening
from rules.core.features.query import Occasion, Rule
from rules.core.features.triggers import ON_USE
from rules.core.features.vocabulary import Vocabulary
from rules.core.language.kinds import Kind, Scope, read_text
from rules.core.language.names import starts_a_word
from rules.core.play import AnyPlay
from rules.core.text import fold, listed
from rules.core.views import Offer


@frozen
class MomentsKept(Event):
    tag = "moments-kept"
    moments: tuple[OpenMoment, ...] = ()

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, open_moments=self.moments)


def leave_open(play: AnyPlay, key: str, occasion: Occasion, save: FailedSave | None = None) -> None:
    """Keep a moment, or a hit's `damage`, if any rule waits for a word on it."""
    state, other = play.state, occasion.other
    if offers.openings(play.system.vocabulary, occasion, key):
        turn = state.round, state.active
        moment = OpenMoment(
            key, occasion.one.id, other.id if other else None, tuple(occasion.kinds), occasion.amount, turn
        )
        play.emit(MomentsKept((*state.open_moments, changed(moment, save=save))))


def leave_save_open(
    play: AnyPlay, test: Tested, ability: str, before: AnyCombatant, if_saved: Body | None = None
) -> None:
    """Call it once a failure has had its effect. `if_saved` is its sheet after a success, if that changes it too."""
    one, sheet = play[test.who], if_saved or before.sheet
    if test.against is not None and test.roll.total < test.against and one.id not in play.piloted:
        gained = tuple(each for each in one.effects if each not in before.effects)
        save = FailedSave(test.roll, test.against, one.sheet.hp, sheet.hp, sheet.status, gained)
        leave_open(play, "saves", Occasion(play.state, one, kinds=(ability,)), save)


@frozen
class SaveTurned(PublicEvent):
    tag = "save-turned"
    who: Id
    hp: int | None
    status: str

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return state.with_sheet(self.who, changed(state[self.who].sheet, hp=self.hp, status=self.status))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} saves after all"


def _boost(play: AnyPlay, save: FailedSave, opening: Opening) -> None:
    who, change = opening.occasion.one.id, query.adjustment_by(opening.words, opening.occasion, [opening.rule])
    more = rolls.finish(play, Roll(0, Dice(), (), change.bonuses), change).bonuses
    roll = rolls.plus(save.roll, more)
    saved = roll.total >= save.against
    play.emit(Tested(who, "save", roll, save.against, "success" if saved else "failure", restated=True))
    if saved:
        play.emit(MomentsKept(tuple(each for each in play.state.open_moments if each.save != save)))
        for effect in save.gained:
            effects.lift_effect(play, who, effect)
        play.emit(SaveTurned(who, save.hp_if_saved, save.status_if_saved))


def before_command(play: AnyPlay) -> None:
    """It is too late to answer once someone has acted again, or a whole turn has gone by."""
    state, command = play.state, play.command
    if not state.open_moments or command.verb.name == "use" or play.named not in (None, *command.actors[:1]):
        return
    if command.verb.cost or command.verb.name in ("end", "rest", "wait"):
        play.emit(MomentsKept())
    elif command.verb.name in ("next", "handoff"):
        play.emit(MomentsKept(tuple(each for each in state.open_moments if each.turn == (state.round, state.active))))


def after_command(play: AnyPlay) -> None:
    """The autopilot takes every choice that its own are offered, and vouches for nothing."""
    words, state = play.system.vocabulary, play.state
    if state.open_moments or (state.active in play.piloted and query.index_of(words, state[state.active])):
        for index, opening in list(_open_now(words, state)):
            is_sure = opening.is_choice and not opening.needs_names and not opening.proviso
            if is_sure and opening.owner.id in play.piloted and opening.owner.fighting:
                _take(play, index, opening)


def _could_matter(opening: Opening, save: FailedSave | None) -> bool:
    clause, one, other = opening.rule.clause, opening.occasion.one, opening.occasion.other
    if not isinstance(clause, Modifier) or clause.change != "add":
        return isinstance(clause, Trigger)
    if save:
        return one.sheet.hp == save.hp and save.roll.total + opening.dice(clause.amount).maximum >= save.against
    return other is not None and not other.sheet.finished


def _open_now(words: Vocabulary, state: AnyEncounter) -> Iterator[tuple[int | None, Opening]]:
    """The latest first, each with the place of the moment that it answers. What belongs to the turn has none."""
    for index, moment in reversed(list(enumerate(state.open_moments))):
        other = None if moment.other is None else state[moment.other]
        occasion = Occasion(state, state[moment.who], other, moment.kinds, moment.amount)
        for each in offers.openings(words, occasion, moment.key) if moment.who in state.combatants else ():
            if each.rule.name not in moment.taken and _could_matter(each, moment.save):
                yield index, each
    yield from ((None, each) for each in offers.on_turn(words, state, offers.TURN_EDGES, words.kinds))


def offered(words: Vocabulary, state: AnyEncounter) -> list[Offer]:
    """The most pressing first. They are all on one key, so the GM's screen shows only that one."""
    return [opening.offer() for _, opening in _open_now(words, state)]


def _take(play: AnyPlay, index: int | None, opening: Opening, named: Sequence[Id] = ()) -> None:
    rule, occasion, words = opening.rule, opening.occasion, opening.words
    save = None if index is None else play.state.open_moments[index].save
    if index is not None:
        moments = list(play.state.open_moments)
        moments[index] = changed(moments[index], taken=(*moments[index].taken, rule.name))
        play.emit(MomentsKept(tuple(moments)))
    triggers.note(play, occasion.one.id, rule, occasion.other, quiet=False)
    if rule.effect is None:
        words.spend_use(play, opening.owner.id, rule.name)
    if save:
        _boost(play, save, opening)
        return
    if isinstance(rule.clause, Modifier):
        # Damage that is added late is dealt as `target takes` would deal it.
        take = next(term for term in words.outcomes if term.key == "take")
        outcome = Phrase(take, (rule.clause.amount, rule.clause.damage_type), "target")
        ending = [Phrase(term) for term in words.outcomes if term.key == "ends" and rule.clause.limit == "once"]
        rule = changed(rule, clause=Trigger(key=rule.clause.key, outcomes=(outcome, *ending)))
    triggers.run(play, rule, occasion, named if opening.needs_names else ())


def _by_name(words: Vocabulary, one: AnyCombatant) -> dict[str, list[Rule]]:
    found: dict[str, list[Rule]] = {}
    for rule in dict.fromkeys(rule for rules in query.index_of(words, one).values() for rule in rules):
        found.setdefault(fold(rule.name), []).append(rule)
    return found


def rules_named(play: AnyPlay, text: str) -> list[Rule]:
    """Of the actor's feature or condition with this name. The start of a word is enough, unless an item fits too."""
    known = _by_name(play.system.vocabulary, play.actor)
    fitting = [rules for name, rules in known.items() if starts_a_word(name, fold(text))]
    if fold(text) in known:
        return known[fold(text)]
    return fitting[0] if len(fitting) == 1 and not loot.find(play.state, play.actor.id, text) else []


def _usable(scope: Scope) -> list[str]:
    if scope.actor is None:
        return []
    return [rules[0].name for rules in _by_name(scope.system.vocabulary, scope.state[scope.actor]).values()]


def _is_one_name(text: str, scope: Scope) -> bool:
    return any(starts_a_word(name, fold(text)) for name in _usable(scope)) or loot.names_an_item(text, scope)


Usable = Annotated[str, Kind("NAME", read_text, lambda s: [*_usable(s), *loot.CARRIED.suggest(s)], joins=_is_one_name)]


def is_aimed(rule: Rule) -> bool:
    parts = rule.clause.parts if isinstance(rule.clause, Trigger) else ()
    return any(isinstance(part, Phrase) and part.who == "target" for part in parts)


def unleash(play: AnyPlay, rules: Sequence[Rule], targets: Sequence[Id]) -> None:
    """Carry out what the actor's power or spell does `on use`: for each target, or once if it has none."""
    user, words = play.actor.id, play.system.vocabulary

    def occasion(who: Id | None) -> Occasion:
        return Occasion(play.state, play[user], None if who is None else play[who], own=rules)

    for rule in (rule for rule in rules if rule.clause.key == ON_USE):
        if not targets and (is_aimed(rule) or query.lacks_audience(rule, occasion(None))):
            raise NotUnderstood(f"Name those whom {rule.name} reaches")
        if not is_aimed(rule):
            if query.Case(words, rule, occasion(None)).applies() is False:
                play.emit(Remarked(f"{rule.name} does nothing just now"))
            else:
                triggers.run(play, rule, occasion(None), targets)
            continue
        living = (who for who in targets if not play[who].sheet.finished)
        reached = [who for who in living if query.Case(words, rule, occasion(who)).applies() is not False]
        if spared := [play[who].name for who in targets if who not in reached]:
            play.emit(Remarked(f"{rule.name} does nothing to {listed(spared)}"))
        for who in reached:
            triggers.run(play, rule, occasion(who), reached)


def use(play: AnyPlay, rules: Sequence[Rule], targets: Sequence[Id], act: Callable[[], None]) -> None:
    """`use` on one of the actor's features. `act` pays for one that has an `on use`, and unleashes it."""
    words, one, name = play.system.vocabulary, play.actor, rules[0].name
    found = [
        (index, each)
        for index, each in _open_now(words, play.state)
        if each.is_meant(one.id, name, targets) and (index is not None or each.is_choice)
    ]
    if found:
        if found[0][1].needs_names and not targets:
            raise NotUnderstood(f"Name those whom {name} reaches")
        _take(play, *found[0], targets)
    elif any(rule.clause.key == ON_USE for rule in rules):
        play.emit(triggers.Triggered(one.id, name, ON_USE, public=rules[0].reason == name))
        act()
    elif why := offers.nothing_to_answer(words, one, name, rules):
        raise NotUnderstood(why)
    else:
        offers.use_by_hand(play, one, rules, targets)
