"""The pending choice with each answer on one key, and the panel of the scene's elements."""

from attrs import evolve

from rules.core.dice import sum_of
from rules.core.features import answers
from rules.core.features.query import UNCHANGED
from rules.core.language import names
from rules.core.text import listed, plural, quote, shorten
from rules.core.views import Line, Offer, Panel, Span, spaced
from rules.hippogryph.mechanics import damage, elements, hero_points, rolls
from rules.hippogryph.mechanics.damage import Absorption
from rules.hippogryph.mechanics.elements import ASK
from rules.hippogryph.mechanics.words import WORDS
from rules.hippogryph.state import Contest, Effort, Element, Hit, Place, State
from rules.hippogryph.verbs import invoke, outcomes
from rules.hippogryph.views.sheet import drawn, marked_boxes, together

_FREE_INVOKE_KEYS = "123"
_WAY_KEYS = "123"
# On an open roll, `y` is the defender's invoke.
_VOUCHING_KEY = "4"
_LONGEST_NAME = 18


def offers(state: State) -> list[Offer]:
    if state.scene.hits:
        hit = state.scene.hits[0]
        return [evolve(offer, who=hit.target) for offer in _hit_offers(state, hit)]
    if contest := state.scene.contest:
        kinds = (_settling, _twenties, _free_invokes, _vouching, _changing)
        return [offer for kind in kinds for offer in kind(state, contest)]
    return answers.offered(WORDS, state)[:1]


def _vouching(state: State, contest: Contest) -> list[Offer]:
    return [opening.offer(key=_VOUCHING_KEY) for opening, _ in rolls.doubts(state, contest)][:1]


def _stress(state: State, contest: Contest) -> str:
    stress, target = damage.stress_from(state, contest), outcomes.victim(contest)
    change = UNCHANGED if target is None else damage.change_to_stress(state, contest, target)
    return " ".join((f"{max(0, stress + sum_of(change.shifts(stress)))} stress", *map(str, change.added)))


def _as_it_stands(state: State, contest: Contest) -> str:
    if not contest.succeeds:
        return "it fails"
    if contest.aim.action == "advantage":
        return plural(2 if contest.outcome == "critical" else 1, "free invoke")
    gains = [_stress(state, contest)] if contest.aim.action == "attack" else []
    gains += ["a hero point"] if outcomes.earns_reward(contest) else []
    return listed(gains) or "it succeeds"


def _cost_label(contest: Contest, size: str) -> str:
    label = f"succeed at a {size} cost"
    if contest.aim.action == "overcome" and size == "major":
        return f"{label}, if the guide allows"
    return f"{label}, and the other side gets the invoke" if contest.aim.new else label


def _settling(state: State, contest: Contest) -> list[Offer]:
    actor = contest.actor.who
    if state[actor].auto and invoke.defender_may_answer(state, contest):
        return [Offer("enter", "let it stand", "stand", who=contest.facing(actor))]
    # The stress would give the defender's total away.
    label, public = f"accept: {_as_it_stands(state, contest)}", f"accept the {contest.outcome}"
    found = [Offer("enter", label, "accept", who=actor, public_label=public)]
    if size := outcomes.cost_of_success(contest):
        found.append(Offer("s", _cost_label(contest, size), "accept cost ", ready=False, who=actor))
    if outcomes.earns_reward(contest):
        found.append(Offer("g", "an advantage, not the point", f"accept advantage={ASK}", who=actor))
    return found


def _twenties(state: State, contest: Contest) -> list[Offer]:
    callers = [each.who for each in contest.efforts if outcomes.could_be_twenty(each)]
    return [
        Offer("e", f"{tag} rolled a natural 20", f"{tag}: twenty", who=who, public_label="it was a natural 20")
        for who in callers[:1]
        for tag in [names.reference(state, state[who])]
    ]


def _free_invokes(state: State, contest: Contest) -> list[Offer]:
    """Whoever is losing the roll comes first, since they are the likelier to want one."""
    efforts = _by_hand(state, contest)[:: -1 if contest.succeeds else 1]
    free = [(effort.who, place) for effort in efforts for place in invoke.free_for(state, contest, state[effort.who])]
    found = []
    for key, (who, place) in zip(_FREE_INVOKE_KEYS, free, strict=False):
        tag = names.reference(state, state[who])
        label, command = f"free +2 for {tag}: {shorten(place.name, _LONGEST_NAME)}", f"invoke {_typed(state, place)}"
        found.append(Offer(key, label, f"{tag}: {command}", who=who, public_label=f"free +2: {place.name}"))
    return found


def _typed(state: State, place: Place) -> str:
    # As a keyed argument, a name such as "Force" or "Reroll" cannot be taken for a flag.
    named = f"name={quote(place.name)}" if place.name.lower() in ("force", "reroll") else quote(place.name)
    return named if place.on is None else f"{named} on={names.reference(state, state[place.on])}"


def _by_hand(state: State, contest: Contest) -> tuple[Effort, ...]:
    """The ends of the roll that the keys are for. The autopilot plays its own, unless it has them all."""
    return tuple(each for each in contest.efforts if not state[each.who].auto) or contest.efforts


def _changing(state: State, contest: Contest) -> list[Offer]:
    first, *others = _by_hand(state, contest)
    acting = first is contest.actor
    who = "" if acting else f"{names.reference(state, state[first.who])}: "
    lines = [("i", "invoke", f"{who}invoke "), ("t", "re-roll", f"{who}invoke reroll ")]
    if first.roll.dice:
        lines.append(("w", "add skills", f"{who}using "))
    found = [Offer(*each, ready=False, who=first.who) for each in lines]
    for other in others:
        tag = names.reference(state, state[other.who])
        found.append(Offer("y", f"{tag} invokes", f"{tag}: invoke ", ready=False, who=other.who, public_label="invoke"))
    found.append(Offer("z", "step in", "defend by=", ready=False))
    if acting and contest.aim.action == "attack" and contest.succeeds:
        found.append(Offer("d", "hit size", "accept stress=", ready=False))
    return found


def _as_it_comes(way: Absorption) -> str:
    boxes = [f"{way.boxes} {'box' if way.boxes == 1 else 'boxes'}"] if way.boxes else []
    return f"take {listed([*boxes, *(f'{words} ({each})' for each, words in way.complications.items())])}"


def _to_word(key: str, way: Absorption, hit: Hit) -> Offer:
    slots = listed(way.complications)
    label = f"name a {slots} complication" if len(way.complications) == 1 else f"name {slots} ones"
    boxes = f" +{marked_boxes(hit.track, way.boxes)}" if way.boxes else ""
    return Offer(key, label + boxes, " ".join(["absorb", *(f"{each}={ASK}" for each in way.complications)]))


def _hit_offers(state: State, hit: Hit) -> list[Offer]:
    """Enter takes the cheapest way as it is. A digit takes a way that will do, and asks for its words."""
    ways = damage.ways(state[hit.target].sheet, hit)
    if not ways:
        return [Offer("enter", "be taken out", "absorb")]
    to_word = (way for way in ways if way.complications)
    return [
        Offer("enter", _as_it_comes(ways[0]), "absorb"),
        *(_to_word(key, way, hit) for key, way in zip(_WAY_KEYS, to_word, strict=False)),
        Offer("z", "give in, and be taken out", "taken-out"),
    ]


def _effort_line(state: State, effort: Effort) -> Line:
    """Short enough for one row. The log has the whole sum."""
    total, face = effort.roll.total, effort.roll.natural
    working = "called" if face is None else f"d20 {face}" if face == total else f"d20 {face} {total - face:+}"
    roller = state[effort.who]
    return [
        (f"{total:>2} ", "strong"),
        (roller.name, "plain"),
        (f" ◆{hero_points.points_of(state, roller)}", "accent"),
        (f"  {together(working)}", "dim"),
    ]


def _roll_panel(state: State, contest: Contest) -> Panel:
    if contest.opposition:
        opposition = _effort_line(state, contest.opposition)
    else:
        rung = rolls.RUNGS.get(contest.difficulty, "Difficulty")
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


def _placed(state: State, place: Place, element: Element) -> str:
    on = listed(element.zones) if place.on is None else state[place.on].tag
    return f"{place.name} on {on}" if on else place.name


def _element_line(state: State, place: Place, element: Element) -> Line:
    spans: list[Span] = [(_placed(state, place, element), "bad" if element.severity else "plain")]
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
    if rest := [_placed(state, place, each) for place, each in shown if not (each.party or each.foes)]:
        lines.append(spaced(((together(each), "plain") for each in rest), ", "))
    lines = lines or [[("None yet. ", "dim"), ("e", "accent"), (" states one.", "dim")]]
    return Panel(f"Elements · guide ◆{hero_points.guide_points(state)}", lines)


def panels(state: State) -> list[Panel]:
    scene = state.scene
    if scene.hits:
        return [_hit_panel(state, scene.hits[0]), _elements_panel(state)]
    return [*([_roll_panel(state, scene.contest)] if scene.contest else []), _elements_panel(state)]
