"""What stays in view for the whole table: the pending choice, and the scene's elements."""

from rules.core.views import Line, Panel, Span, spaced
from rules.hippogryph import elements, ladder, points, rolls
from rules.hippogryph.display.views import drawn, together
from rules.hippogryph.scene import Contest, Effort, Hit, Place, State
from rules.hippogryph.sheet import Element


def _effort_line(state: State, effort: Effort) -> Line:
    """Short enough for one row. The log has the whole sum."""
    total, face = effort.roll.total, effort.roll.natural
    working = "called" if face is None else f"d20 {face}" if face == total else f"d20 {face} {total - face:+}"
    roller = state[effort.who]
    return [
        (f"{total:>2} ", "strong"),
        (roller.name, "plain"),
        (f" ◆{points.points_of(state, roller)}", "accent"),
        (f"  {together(working)}", "dim"),
    ]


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
    size: Line = [
        (f"{hit.amount} {hit.track} stress", "bad"),
        ("  boxes ", "dim"),
        (drawn(target.sheet, hit.track), "strong"),
    ]
    return Panel(f"{target.name} must absorb", [size], urgent=True)


def _placed(state: State, place: Place) -> str:
    return place.name if place.on is None else f"{place.name} on {state[place.on].tag}"


def _element_line(state: State, place: Place, element: Element) -> Line:
    spans: list[Span] = [(_placed(state, place), "bad" if element.severity else "plain")]
    if element.party:
        spans.append((together(f"party {element.party} free"), "good"))
    if element.foes:
        spans.append((together(f"foes {element.foes} free"), "warn"))
    return spaced(spans)


def _elements_panel(state: State) -> Panel:
    """A character's own elements are on their sheet, and appear here only while they hold a free invoke."""
    shown = [(place, each) for place, each in elements.at_hand(state) if not each.lasting or each.party or each.foes]
    lines = [_element_line(state, place, each) for place, each in shown if each.party or each.foes]
    # The rest share their rows, so that all stay in view under an open roll.
    if rest := [_placed(state, place) for place, each in shown if not (each.party or each.foes)]:
        lines.append(spaced(((together(each), "plain") for each in rest), ", "))
    lines = lines or [[("None yet. ", "dim"), ("e", "accent"), (" states one.", "dim")]]
    return Panel(f"Elements · guide ◆{points.guide_points(state)}", lines)


def panels(state: State) -> list[Panel]:
    scene = state.scene
    if scene.hits:
        return [_hit_panel(state, scene.hits[0]), _elements_panel(state)]
    return [*([_roll_panel(state, scene.contest)] if scene.contest else []), _elements_panel(state)]
