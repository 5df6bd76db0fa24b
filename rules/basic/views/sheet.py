"""What the Combatant and budget panes show, and the attacks on the number keys."""

from rules.basic.mechanics.attack import attacks_left
from rules.basic.state import Fighter, State
from rules.core.body import body_health
from rules.core.language.names import reference
from rules.core.text import quote
from rules.core.views import SHORTCUT_KEYS, Line, Offer, Span, pips, spaced


def sheet_lines(one: Fighter) -> list[Line]:
    sheet = one.sheet
    figures: list[Span] = [
        (f"HP {body_health(sheet).figures or '?'}", "strong"),
        (f"AC {'?' if sheet.ac is None else sheet.ac}", "strong"),
        (f"Init {sheet.init_bonus:+}", "plain"),
    ]
    lines: list[Line] = [spaced(figures)]
    for place, attack in enumerate(sheet.attacks):
        lines.append([(f"{SHORTCUT_KEYS[place : place + 1]:2}", "accent"), (str(attack), "plain")])
    return lines


def budget_lines(state: State, one: Fighter) -> list[Line]:
    return [[(f"Attacks {pips(attacks_left(state, one), one.sheet.attacks_a_turn)}", "plain")]]


def shortcuts(state: State, one: Fighter) -> list[Offer]:
    who = reference(state, one)
    return [
        Offer(key, attack.name, f"{who}: attack with={quote(attack.name)} ", ready=False)
        for key, attack in zip(SHORTCUT_KEYS, one.sheet.attacks, strict=False)
    ]
