"""What the Combatant and budget panes show, and the attacks on the number keys."""

from rules.basic.mechanics.attack import attacks_left
from rules.basic.state import Fighter, State
from rules.core import effects
from rules.core.body import body_health
from rules.core.dice import sum_of
from rules.core.features import query
from rules.core.features.vocabulary import Vocabulary
from rules.core.language.names import reference
from rules.core.text import quote
from rules.core.views import SHORTCUT_KEYS, Line, Offer, Span, pips, spaced


def armour(words: Vocabulary, state: State, one: Fighter) -> int | None:
    return None if one.sheet.ac is None else query.figure(words, state, "ac", one, one.sheet.ac)


def sheet_lines(words: Vocabulary, state: State, one: Fighter) -> list[Line]:
    sheet, ac = one.sheet, armour(words, state, one)
    speed = query.change_to(words, state, "speed", one).shifts(sheet.speed)
    figures: list[Span] = [
        (f"HP {body_health(sheet).figures or '?'}" + f" +{sheet.temp_hp}" * bool(sheet.temp_hp), "strong"),
        (f"AC {'?' if ac is None else ac}", "strong" if ac == sheet.ac else "warn"),
        (f"Init {sheet.init_bonus:+}", "plain"),
    ]
    lines: list[Line] = [
        spaced(figures),
        *effects.reasons_line("AC", query.change_to(words, state, "ac", one).shifts(sheet.ac or 0)),
        *effects.reasons_line(f"Speed {max(0, sheet.speed + sum_of(speed))}:", speed),
    ]
    for place, attack in enumerate(sheet.attacks):
        lines.append([(f"{SHORTCUT_KEYS[place : place + 1]:2}", "accent"), (str(attack), "plain")])
    return [*lines, *effects.rule_lines(words, state, one)]


def budget_lines(state: State, one: Fighter) -> list[Line]:
    return [[(f"Attacks {pips(attacks_left(state, one), one.sheet.attacks_a_turn)}", "plain")]]


def shortcuts(state: State, one: Fighter) -> list[Offer]:
    who = reference(state, one)
    return [
        Offer(key, attack.name, f"{who}: attack with={quote(attack.name)} ", ready=False)
        for key, attack in zip(SHORTCUT_KEYS, one.sheet.attacks, strict=False)
    ]
