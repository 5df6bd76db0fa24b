"""What stays in view for the whole table: the pending choice with its keys, and the scene's elements."""

from rules.core import names
from rules.core.text import listed, plural, quote, shorten
from rules.core.views import Line, Offer, Panel, Span
from rules.hippogryph import elements, harm, invoking, ladder, outcomes, points, rolls
from rules.hippogryph.scene import Contest, Effort, Hit, Place, State
from rules.hippogryph.sheet import SEVERITIES, Element
from rules.hippogryph.views import drawn, spaced, together

_MOST_FREE_OFFERED = 4
_MOST_TOKENS_DRAWN = 4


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
        found.append(Offer("g", "an advantage, not the point", 'accept advantage="', ready=False))
    found += _free_invoke_offers(state, contest)
    found.append(Offer("i", "invoke for +2", "invoke ", ready=False))
    found.append(Offer("t", "invoke to re-roll", "invoke reroll ", ready=False))
    if contest.defender:
        defender = state[contest.defender.who]
        invoke = f"{names.reference(state, defender)}: invoke "
        found.append(Offer("y", f"{defender.name} invokes", invoke, ready=False))
    if contest.aim.action == "attack" and contest.succeeds:
        found.append(Offer("d", "deal another amount", "accept stress=", ready=False))
    return found


def _free_invoke_offers(state: State, contest: Contest) -> list[Offer]:
    free = [
        (names.reference(state, state[effort.who]), place)
        for effort in contest.efforts
        for place, _ in invoking.free_for(state, contest, state[effort.who])
    ]
    return [
        Offer(str(number), f"free +2 for {who}: {shorten(place.name, 19)}", f"{who}: invoke {_typed(state, place)}")
        for number, (who, place) in enumerate(free[:_MOST_FREE_OFFERED], 1)
    ]


def _typed(state: State, place: Place) -> str:
    # As a keyed argument, a name such as "Force" or "Reroll" cannot be taken for a flag.
    named = f"name={quote(place.name)}" if place.name.lower() in ("force", "reroll") else quote(place.name)
    return named if place.on is None else f"{named} on={names.reference(state, state[place.on])}"


def _in_words(way: harm.Absorption) -> str:
    boxes = [f"{way.boxes} {'box' if way.boxes == 1 else 'boxes'}"] if way.boxes else []
    return f"take {listed([*boxes, *way.complications])}"


def _hit_offers(state: State, hit: Hit) -> list[Offer]:
    sheet = state[hit.target].sheet
    way = harm.cheapest(sheet, hit)
    found = [Offer("enter", _in_words(way) if way else "be taken out", "absorb")]
    for key, severity in zip("123", SEVERITIES, strict=True):
        if severity in sheet.free_slots():
            found.append(
                Offer(
                    key, f"word a {severity} complication ({SEVERITIES[severity]})", f'absorb {severity}="', ready=False
                )
            )
    return [*found, Offer("z", "give in and be taken out", "taken-out")]


def _effort_line(state: State, effort: Effort) -> Line:
    """Short enough for one row. The log has the whole sum."""
    total, face = effort.roll.total, effort.roll.natural
    working = "called" if face is None else f"d20 {face}" if face == total else f"d20 {face} {total - face:+}"
    return [(f"{total:>2} ", "strong"), (state[effort.who].name, "plain"), (f"  {together(working)}", "dim")]


def _roll_panel(state: State, contest: Contest) -> Panel:
    if contest.defender:
        opposition = _effort_line(state, contest.defender)
    else:
        rung = ladder.RUNGS.get(contest.difficulty, "Difficulty")
        opposition = [(f"{contest.difficulty:>2} ", "strong"), (rung, "plain"), ("  secret" * contest.secret, "dim")]
    by = " on a 20" if contest.decided_by_faces else f" by {abs(contest.margin)}" if contest.margin else ""
    title = f"{contest.outcome.capitalize()}{by} · {rolls.purpose(contest.aim)}"
    return Panel(title, [_effort_line(state, contest.actor), opposition], urgent=True)


def _hit_panel(state: State, hit: Hit) -> Panel:
    target = state[hit.target]
    size: Line = [(f"{hit.amount} {hit.track} stress", "bad"), (f"  {drawn(target.sheet, hit.track)}", "strong")]
    return Panel(f"{target.name} must absorb", [size], urgent=True)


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
    return "●" * count if count <= _MOST_TOKENS_DRAWN else str(count)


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
