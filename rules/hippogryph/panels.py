"""What stays in view for the whole table: the pending choice with its keys, and the scene's elements."""

from rules.core import names
from rules.core.text import plural, quote
from rules.core.views import Line, Offer, Panel, Span, Tone
from rules.hippogryph import elements, harm, invoking, ladder, outcomes, points, rolls
from rules.hippogryph.scene import Contest, Effort, Hit, Place, State
from rules.hippogryph.sheet import SEVERITIES, Element
from rules.hippogryph.views import drawn, spaced, together

_OUTCOME_TONES: dict[str, Tone] = {"failure": "bad", "tie": "warn", "success": "good", "critical": "good"}
_MOST_FREE_OFFERED = 4


def offers(state: State) -> list[Offer]:
    if state.scene.hits:
        return _hit_offers(state, state.scene.hits[0])
    return _roll_offers(state, state.scene.contest) if state.scene.contest else []


def _as_it_stands(state: State, contest: Contest) -> str:
    if not contest.succeeds:
        return "accept failure"
    if contest.aim.action == "advantage":
        return f"accept {plural(2 if contest.outcome == 'critical' else 1, 'free invoke')}"
    gains = [f"{harm.stress_from(state, contest)} stress"] if contest.aim.action == "attack" else []
    gains += ["a hero point"] if outcomes.earns_reward(contest) else []
    return f"accept {' and '.join(gains)}".rstrip()


def _cost_label(contest: Contest, size: str) -> str:
    label = f"succeed at a {size} cost"
    if contest.aim.action == "overcome" and size == "major":
        return f"{label}, if the guide allows"
    return f"{label}, giving away the invoke" if contest.aim.new else label


def _roll_offers(state: State, contest: Contest) -> list[Offer]:
    found = [Offer("enter", _as_it_stands(state, contest), "accept")]
    if size := outcomes.cost_of_success(contest):
        found.append(Offer("s", _cost_label(contest, size), "accept cost ", ready=False))
    if outcomes.earns_reward(contest):
        found.append(Offer("g", "advantage, not the point", 'accept advantage="', ready=False))
    found.append(Offer("i", "invoke +2", "invoke ", ready=False))
    found.append(Offer("t", "re-roll", "invoke reroll ", ready=False))
    if contest.defender:
        defender = names.reference(state, state[contest.defender.who])
        found.append(Offer("y", f"{defender} invokes", f"{defender}: invoke ", ready=False))
    if contest.aim.action == "attack" and contest.succeeds:
        found.append(Offer("d", "other stress", "accept stress=", ready=False))
    return found + _free_invoke_offers(state, contest)


def _free_invoke_offers(state: State, contest: Contest) -> list[Offer]:
    free = [
        (names.reference(state, state[effort.who]), place)
        for effort in contest.efforts
        for place, _ in invoking.free_for(state, contest, state[effort.who])
    ]
    return [
        Offer(str(number), f"{who}: free +2, {place.name}", f"{who}: invoke {_typed(state, place)}")
        for number, (who, place) in enumerate(free[:_MOST_FREE_OFFERED], 1)
    ]


def _typed(state: State, place: Place) -> str:
    # As a keyed argument, a name such as "Force" or "Reroll" cannot be taken for a flag.
    named = f"name={quote(place.name)}" if place.name.lower() in ("force", "reroll") else quote(place.name)
    return named if place.on is None else f"{named} on={names.reference(state, state[place.on])}"


def _hit_offers(state: State, hit: Hit) -> list[Offer]:
    sheet = state[hit.target].sheet
    way = harm.cheapest(sheet, hit)
    parts = [*([f"mark {way.boxes}"] if way.boxes else []), *way.complications] if way else ["taken out"]
    found = [Offer("enter", " + ".join(parts), "absorb")]
    for key, severity in zip("123", SEVERITIES, strict=True):
        if severity in sheet.free_slots():
            found.append(Offer(key, f"{severity} ({SEVERITIES[severity]})", f"absorb {severity}=", ready=False))
    return [*found, Offer("t", "taken out", "taken-out")]


def _keys_line(state: State) -> Line:
    spans: list[Span] = []
    for offer in offers(state):
        key = "⏎" if offer.key == "enter" else offer.key
        spans += [(together(f"{key} "), "accent"), (f"{offer.label}  ", "plain")]
    return spans


def _effort_line(state: State, effort: Effort) -> Line:
    working, _, _ = str(effort.roll).rpartition(" = ")
    return [
        (f"{state[effort.who].name} ", "plain"),
        (str(effort.roll.total), "strong"),
        (f"  {working or effort.roll}" if effort.roll.dice else "", "dim"),
    ]


def _roll_panel(state: State, contest: Contest) -> Panel:
    if contest.defender:
        opposition = _effort_line(state, contest.defender)
    else:
        label = "Secret difficulty " if contest.secret else "Difficulty "
        opposition = [(label, "plain"), (ladder.describe(contest.difficulty), "strong")]
    why = " on a natural 20" if contest.decided_by_faces else f" by {abs(contest.margin)}" if contest.margin else ""
    verdict: Line = [(contest.outcome.capitalize(), _OUTCOME_TONES[contest.outcome]), (why, "dim")]
    lines = [_effort_line(state, contest.actor), opposition, verdict, _keys_line(state)]
    return Panel(f"Open roll: {rolls.purpose(contest.aim)}", lines, urgent=True)


def _hit_panel(state: State, hit: Hit) -> Panel:
    target = state[hit.target]
    size: Line = [(f"{hit.amount} {hit.track} stress", "bad"), (f"  {drawn(target.sheet.boxes(hit.track))}", "strong")]
    return Panel(f"{target.name} must absorb", [size, _keys_line(state)], urgent=True)


def _element_line(state: State, place: Place, element: Element) -> Line:
    spans: list[Span] = [(element.name, "bad" if element.severity else "plain")]
    if place.on is not None:
        spans.append((together(f"on {state[place.on].tag}"), "dim"))
    if element.party:
        spans.append((together(f"party {_tokens(element.party)}"), "good"))
    if element.foes:
        spans.append((together(f"foes {_tokens(element.foes)}"), "warn"))
    return spaced(spans, " ")


def _tokens(count: int) -> str:
    return "●" * count if count <= _MOST_FREE_OFFERED else str(count)


def _elements_panel(state: State) -> Panel:
    """A character's own elements are on their sheet, and appear here only while they hold a free invoke."""
    shown = [(place, each) for place, each in elements.in_play(state) if not each.lasting or each.party or each.foes]
    shown.sort(key=lambda placed: not (placed[1].party or placed[1].foes))
    lines = [_element_line(state, *placed) for placed in shown] or [[("None yet", "dim")]]
    return Panel(f"Elements · guide ◆{points.guide_points(state)}", lines)


def panels(state: State) -> list[Panel]:
    scene = state.scene
    if scene.hits:
        return [_hit_panel(state, scene.hits[0]), _elements_panel(state)]
    return [*([_roll_panel(state, scene.contest)] if scene.contest else []), _elements_panel(state)]
