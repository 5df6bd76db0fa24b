"""The budget pane, and the marks beside a name in the order."""

from collections.abc import Sequence

from rules.core.text import either, plural
from rules.core.verbs import Verb
from rules.core.views import NO_BREAK, Line, Span, bar, glued, pips, spaced
from rules.londolon.magic import srd_spells
from rules.londolon.magic.cost import can_cast
from rules.londolon.mechanics import abilities, condition_rules, revising
from rules.londolon.mechanics.budget import (
    Cost,
    attacks_left,
    full_movement,
    granted_bonus_actions,
    legendary_left,
    movement_left,
    multiattack_of,
    objection,
    off_turn,
    still_to_come,
)
from rules.londolon.mechanics.hp_events import death_saves
from rules.londolon.state import Fighter, State
from rules.londolon.verbs import movement
from rules.londolon.verbs.attack import can_multiattack, default_attack
from rules.londolon.views.state_query import budget_left


def marks(state: State, one: Fighter) -> Line:
    sheet = one.sheet
    if sheet.status != "up":
        return [(f"dying {death_saves(sheet.vitals)}".rstrip() if sheet.status == "dying" else sheet.status, "bad")]
    level = condition_rules.exhaustion(one)
    found: list[Span] = [
        (f"+{sheet.temp_hp}" if sheet.temp_hp else "", "good"),
        ("conc" if condition_rules.concentration(one) else "", "accent"),
        ("ready" if sheet.readied else "", "accent"),
        (f"leg {legendary_left(sheet)}" if state.round and sheet.block.legendary_actions else "", "accent"),
        (f"level {level}" if level else "", "warn"),
    ]
    return spaced((span for span in found if span[0]), " ")


def _gauge(label: str, left: int, most: int = 1) -> tuple[Span, Span]:
    name: Span = f"{label}{NO_BREAK}", "plain" if left else "dim"
    return name, (f"{pips(left, most)}  ", "good" if left else "dim")


def budget_lines(state: State, one: Fighter) -> list[Line]:
    if not state.round:
        return [[("No budget applies outside a fight.", "dim")]]
    if (why := condition_rules.hindrance(one)) and not condition_rules.speed(state, one):
        return [[(f"{why.capitalize()}: cannot act, move or react", "bad")]]
    left, full = budget_left(state, one), full_movement(state, one)
    moving: list[Span] = [("Move ", "plain"), (f"0 ({condition_rules.immobility(one) or 'no speed'})  ", "bad")]
    if full:
        moving[1:] = [
            (bar(left["movement"] / full, 6).replace("█", "━").replace("░", "─"), "good"),
            (f" {left['movement']}/{full}  ", "plain"),
        ]
    if most := one.sheet.block.legendary_actions:
        moving += _gauge("Legendary", left["legendary"], most)
    lines: list[Line] = [
        [*_gauge("Action", left["action"]), *_gauge("Bonus", left["bonus"]), *_gauge("Reaction", left["reaction"])],
        moving,
    ]
    if left["attacks"]:
        rest = either(still_to_come(one.sheet))
        lines.append([(f"{plural(left['attacks'], 'attack')} left", "accent"), (f": {rest}" if rest else "", "plain")])
    return lines


def can_afford(state: State, one: Fighter, action: Verb) -> bool:
    """Whether the action is open to the creature now, by any way of paying for it."""
    sheet = one.sheet

    def has(cost: Cost) -> bool:
        return not objection(state, one, cost)

    may_move = not off_turn(state, one) and movement_left(state, one) > 0
    may_act = has("action") or (has("bonus") and action.name in granted_bonus_actions(sheet))
    match action.name:
        case "attack":
            return may_act or abilities.can_use(state, one, default_attack(state, one))
        case "multiattack":
            return can_multiattack(state, one) or (has("action") and multiattack_of(sheet) is not None)
        case "use":
            return any(
                each.section in ("action", "bonus", "reaction") and abilities.can_use(state, one, each)
                for each in sheet.block.abilities
            )
        case "cast":
            return (one.hero or sheet.block.spellcasting is not None) and (has("action") or has("bonus"))
        case "move":
            return may_move
        case "engage":
            return not off_turn(state, one) and any(one.zone and foe.zone == one.zone for foe in state.opponents(one))
        case "stand":
            return movement.can_stand(state, one)
        case "escape":
            return may_act and (one.has(condition_rules.GRAPPLED) or one.has("restrained"))
        case "release":
            return sheet.readied is not None and has("reaction")
        case "revise":
            return any(blow.target == one.id and revising.is_open(state, blow) for blow in state.scene.blows)
        case "legendary" | "lair":
            return any(
                each.section == action.name and abilities.can_use(state, one, each) for each in sheet.block.abilities
            )
        case "check":
            return sheet.status == "up"
    return may_act


def by_cost(state: State, one: Fighter, actions: Sequence[Verb]) -> dict[str, list[str]]:
    """Beside the verbs, the abilities and spells that the bonus action and the reaction would buy."""
    sheet, lists = one.sheet, {cost: list[str]() for cost in ("action", "bonus", "reaction", "movement", "free")}
    usable = [each for each in sheet.block.abilities if not each.bonus_actions and abilities.can_use(state, one, each)]
    spells = [srd_spells.find(name) for name in srd_spells.listed_spells(sheet)]
    spells = [each for each in spells if can_cast(state, one, each)]
    carries_on = {"attack", "multiattack", "use"} if attacks_left(sheet) else set()
    for action in actions:
        if action.name == "use" and not any(each.section == "action" and not each.attack for each in usable):
            continue
        if action.cost != "action" or not sheet.spent.action or action.name in carries_on:
            lists.setdefault(action.cost, []).append(action.name)
    if not objection(state, one, "bonus"):
        lists["bonus"] += dict.fromkeys(granted_bonus_actions(sheet))
    for cost in ("bonus", "reaction"):
        lists[cost] += [glued(each.name) for each in usable if each.section == cost]
        lists[cost] += [glued(each.name) for each in spells if each.cost == cost]
    features = [each for each in usable if each.origin and not each.attack and not abilities.is_passive(each)]
    lists["action"] += [glued(each.name) for each in features if each.section == "action"]
    lists["free"] += [glued(each.name) for each in features if each.section == "trait"]
    return {cost: names for cost, names in lists.items() if names}
