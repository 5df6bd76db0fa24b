"""Spells and powers on autopilot. Each is judged from its rules, in hit points, so a GM's own is played too."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.core import effects
from rules.core.autopilot.tactics import Move
from rules.core.encounter import OBJECT
from rules.core.features import answers, query
from rules.core.features.clauses import Clause, Duration, Modifier, Nested, Phrase, Trigger
from rules.core.features.query import Case, Occasion, Rule
from rules.core.features.triggers import ON_USE, TURN_START
from rules.core.text import fold
from rules.core.verbs import Command, Verb
from rules.core.zones import apart
from rules.orlandia.autopilot.scoring import Matchup, share_through, staying_power
from rules.orlandia.mechanics import powers, words
from rules.orlandia.mechanics.checks import challenge
from rules.orlandia.mechanics.conditions import grant_on, inability
from rules.orlandia.mechanics.outcomes import SAVE_FOR_HALF, SIEGE_SAVE
from rules.orlandia.mechanics.words import WORDS
from rules.orlandia.state import UP, Fighter, State, standing_foes
from rules.orlandia.verbs import actions, magic

VERBS = (magic.cast, actions.use)
# The rounds that a fight is counted on to go on for.
_ROUNDS_LEFT = 3
# What a point on a d20 changes of the damage that is given or taken, and what a touch has of hitting.
_SHARE_A_POINT = 0.1
_TOUCHES = 0.65
# In hit points for each level of the spell: what keeping the slot for a later fight is worth.
_SLOT_PRICE = 1.0
_DISABLING = (words.CANNOT_ACT, words.CANNOT_ATTACK, words.HELD_FAST, words.OUT_OF_THE_FIGHT)
_MOST_WEIGHED = 12


class _Appraisal:
    """Of one clause on one target. Each figure is the good that it does the user's side."""

    def __init__(self, state: State, user: Fighter, target: Fighter, rule: Rule) -> None:
        self.state, self.user, self.target = state, user, target
        self.case = Case(WORDS, rule, Occasion(state, user, target))

    def of(self, outcomes: Sequence[Phrase] | None, subject: Fighter) -> float:
        return sum(
            self._of(each, self.target if each.who == "target" else self.user if each.who else subject)
            for each in outcomes or ()
        )

    def _of(self, outcome: Phrase, one: Fighter) -> float:
        given, term = outcome.arguments, outcome.term
        if term.key == "if":
            return self.of(given[1] if self.case.holds(given[0]) else given[2], one)
        if term.key != "save":
            return self._harm(term.key, given, one) * (-1 if one.side == self.user.side else 1)
        ability, number = given[0], self.case.number(given[1])
        against = challenge(one, ability, number) if term.pattern in (SIEGE_SAVE, SAVE_FOR_HALF) else number
        saves = min(1, max(0, 21 - against + one.sheet.modifier(ability) + one.sheet.rank) / 20)
        if term.pattern == SAVE_FOR_HALF:
            full, half = (self._damage(one, self.case.dice(given[2]).mean * share, given[3]) for share in (1, 0.5))
            return (saves * half + (1 - saves) * full) * (-1 if one.side == self.user.side else 1)
        return saves * self.of(given[3], one) + (1 - saves) * self.of(given[2], one)

    def _harm(self, key: str, given: Sequence[Any], one: Fighter) -> float:
        sheet = one.sheet
        match key:
            case "take":
                return self._damage(one, self.case.dice(given[0]).mean, given[1])
            case "heal" if sheet.hp is not None and sheet.max_hp and not grant_on(one, words.CANNOT_HEAL):
                # Healing can wait for the fight's end, unless it keeps someone up or gets them up.
                amount = min(self.case.dice(given[0]).mean, sheet.max_hp - sheet.hp)
                raised = _ROUNDS_LEFT * self._threat(one) * (sheet.hp <= 0 < sheet.hp + amount)
                return -amount - raised if 3 * sheet.hp <= sheet.max_hp else 0
            case "temp":
                return -max(0, self.case.dice(given[0]).mean - sheet.temp_hp) / 2
            case "become":
                return self._becoming(one, *given)
            case "clear":
                held = (each for each in one.effects if each.name == given[0])
                lines = (line for each in held for line in query.lines_of(WORDS, each))
                return -sum(self._lasting(one, query.clauses_of(WORDS, line), _ROUNDS_LEFT) for line in lines)
            case "die":
                return staying_power(one) + _ROUNDS_LEFT * self._threat(one)
        return 0

    def _damage(self, one: Fighter, mean: float, damage_type: str | None) -> float:
        dealt, hp = mean * share_through(self.state, self.user, one, damage_type or ""), staying_power(one)
        return 0 if one.sheet.status != UP else dealt if dealt < hp else hp + self._threat(one)

    def _threat(self, one: Fighter) -> float:
        """What it deals in a round."""
        foes = standing_foes(self.state, one)
        return Matchup(self.state, one, foes[0]).each_round() if foes else 0

    def _danger(self, one: Fighter) -> float:
        """What it takes in a round."""
        foes = standing_foes(self.state, one)
        return Matchup(self.state, foes[0], one).each_round() if foes else 0

    def _becoming(self, one: Fighter, name: str, duration: Duration | None, rules: Nested | None) -> float:
        if one.has(name) or inability(one) or effects.is_immune(WORDS, self.state, one, name):
            return 0
        own = rules.clauses if rules else query.clauses_of(WORDS, WORDS.named(name))
        rounds = min(_ROUNDS_LEFT, (duration.rounds or 1) if duration else _ROUNDS_LEFT)
        return self._lasting(one, (*query.clauses_of(WORDS, WORDS.conditions.get(name, "")), *own), rounds)

    def _lasting(self, one: Fighter, clauses: Sequence[Clause], rounds: int) -> float:
        keys = {clause.key for clause in clauses}
        if keys.intersection(_DISABLING):
            is_doomed = keys.intersection((words.HELPLESS, words.OUT_OF_THE_FIGHT))
            return rounds * self._threat(one) + staying_power(one) * bool(is_doomed) / 2
        each_round = 0.0
        for clause in clauses:
            if isinstance(clause, Modifier) and clause.key in ("attack", "damage", "ac", "attacked"):
                change = query.adjustment_by(WORDS, self.case.occasion, [Rule("", clause)])
                points = change.worth * _SHARE_A_POINT / (1 + bool(clause.kinds))
                stake = self._threat(one) if clause.key in ("attack", "damage") else self._danger(one)
                each_round += points * stake * (1 if clause.key == "attacked" else -1)
            elif isinstance(clause, Trigger) and clause.key == TURN_START:
                each_round += sum(
                    self._harm(each.term.key, each.arguments, one)
                    for each in clause.outcomes
                    if each.term.key == "take"
                )
        return rounds * each_round


def _worth(state: State, one: Fighter, rules: Sequence[Rule], target: Fighter) -> float:
    worth = 0.0
    for rule in rules:
        if isinstance(rule.clause, Trigger) and rule.clause.key == ON_USE:
            appraisal = _Appraisal(state, one, target, rule)
            worth += appraisal.of(rule.clause.outcomes, one) if appraisal.case.applies() else 0
    return worth * _TOUCHES if powers.is_by_touch(rules) and target.side != one.side else worth


def _aimed(state: State, one: Fighter, rules: Sequence[Rule]) -> tuple[int, ...] | None:
    """Those on whom it would do most good, or None if it would do none. An area catches no friend."""
    if not any(map(answers.is_aimed, rules)):
        return () if _worth(state, one, rules, one) > 0 else None
    area, by_touch = powers.number_in(rules, words.AREA), powers.is_by_touch(rules)
    present = (each for each in state.lineup() if not each.sheet.finished and each.side != OBJECT)
    seen = [
        each for each in present if (each.side == one.side or not each.hidden) and not (by_touch and apart(one, each))
    ]
    friends, foes = [each for each in seen if each.side == one.side], [each for each in seen if each.side != one.side]
    near = (*friends[:_MOST_WEIGHED], *foes[:_MOST_WEIGHED])
    worths = {each.id: worth for each in near if (worth := _worth(state, one, rules, each)) > 0}
    ranked = sorted(worths, key=worths.__getitem__, reverse=True)
    if area:
        ranked = [who for who in ranked if not apart(state[ranked[0]], state[who])]
    return tuple(ranked[: area or powers.number_in(rules, words.TARGETS) or 1]) or None


def options(state: State, one: Fighter) -> Iterator[tuple[Verb, dict[str, Any]]]:
    """Each power and spell that it can pay for, aimed as well as it can be."""
    sheet, budget = one.sheet, state.scene.budget(one.id)
    for name, rules in powers.usable(one).items():
        is_possible = powers.has_use(one, name) and not any(map(query.reaches_around, rules))
        if is_possible and (targets := _aimed(state, one, rules)) is not None:
            yield actions.use, {"what": name, "target": targets}
    for spell in powers.prepared(sheet):
        has_slot = any(sheet.slots_left[spell.level - 1 : spell.level])
        is_within = sheet.spell_level is None or spell.level <= sheet.spell_level
        can_pay = has_slot and is_within and budget.allows(magic.casting_cost(sheet, spell.level))
        if can_pay and (targets := _aimed(state, one, spell.rules(sheet))) is not None:
            yield magic.cast, {"name": spell.name, "targets": targets}


def choose(state: State, one: Fighter, commands: Sequence[Command]) -> Move | None:
    """The best of these `options`, if it beats the weapons by more than its slot is worth."""

    def weigh(command: Command) -> float:
        given = command.arguments
        if command.verb is magic.cast:
            spell = powers.spells()[fold(given["name"])]
            rules, targets, price = spell.rules(one.sheet), given["targets"], spell.level * _SLOT_PRICE
        else:
            rules, targets, price = powers.usable(one)[given["what"]], given["target"], 0
        return sum(_worth(state, one, rules, state[who]) for who in targets or (one.id,)) - price

    blows = (Matchup(state, one, foe).each_round() for foe in standing_foes(state, one)[:_MOST_WEIGHED])
    worth, best = max(((weigh(each), each) for each in commands), key=lambda pair: pair[0])
    name = best.arguments.get("name") or best.arguments["what"]
    return Move(best, f"can do most with {name}") if worth > max(blows, default=0) else None
