"""Each answer to the pending choice, on one key."""

from rules.core.language import names
from rules.core.text import listed, plural, quote, shorten
from rules.core.views import Offer
from rules.hippogryph import absorption, correcting, harm, invoking, outcomes
from rules.hippogryph.absorption import Absorption
from rules.hippogryph.display.views import marked_boxes
from rules.hippogryph.scene import Contest, Effort, Hit, Place, State
from rules.hippogryph.wording import ASK

_FREE_INVOKE_KEYS = "123"
_WAY_KEYS = "123"
_LONGEST_NAME = 18


def offers(state: State) -> list[Offer]:
    if state.scene.hits:
        return _hit_offers(state, state.scene.hits[0])
    if contest := state.scene.contest:
        kinds = (_settling, _twenties, _free_invokes, _changing)
        return [offer for kind in kinds for offer in kind(state, contest)]
    return []


def _as_it_stands(state: State, contest: Contest) -> str:
    if not contest.succeeds:
        return "it fails"
    if contest.aim.action == "advantage":
        return plural(2 if contest.outcome == "critical" else 1, "free invoke")
    gains = [f"{harm.stress_from(state, contest)} stress"] if contest.aim.action == "attack" else []
    gains += ["a hero point"] if outcomes.earns_reward(contest) else []
    return listed(gains) or "it succeeds"


def _cost_label(contest: Contest, size: str) -> str:
    label = f"succeed at a {size} cost"
    if contest.aim.action == "overcome" and size == "major":
        return f"{label}, if the guide allows"
    return f"{label}, and the other side gets the invoke" if contest.aim.new else label


def _settling(state: State, contest: Contest) -> list[Offer]:
    if state[contest.actor.who].auto and invoking.defender_may_answer(state, contest):
        return [Offer("enter", "let it stand", "stand")]
    found = [Offer("enter", f"accept: {_as_it_stands(state, contest)}", "accept")]
    if size := outcomes.cost_of_success(contest):
        found.append(Offer("s", _cost_label(contest, size), "accept cost ", ready=False))
    if outcomes.earns_reward(contest):
        found.append(Offer("g", "an advantage, not the point", f"accept advantage={ASK}"))
    return found


def _twenties(state: State, contest: Contest) -> list[Offer]:
    callers = [names.reference(state, state[each.who]) for each in contest.efforts if correcting.could_be_twenty(each)]
    return [Offer("e", f"{who} rolled a natural 20", f"{who}: twenty") for who in callers[:1]]


def _free_invokes(state: State, contest: Contest) -> list[Offer]:
    """Whoever is losing the roll comes first, since they are the likelier to want one."""
    efforts = _by_hand(state, contest)[:: -1 if contest.succeeds else 1]
    free = [
        (names.reference(state, state[effort.who]), place)
        for effort in efforts
        for place in invoking.free_for(state, contest, state[effort.who])
    ]
    return [
        Offer(key, f"free +2 for {who}: {shorten(place.name, _LONGEST_NAME)}", f"{who}: invoke {_typed(state, place)}")
        for key, (who, place) in zip(_FREE_INVOKE_KEYS, free, strict=False)
    ]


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
    for defender in (names.reference(state, state[each.who]) for each in others):
        lines.append(("y", f"{defender} invokes", f"{defender}: invoke "))
    lines.append(("z", "step in", "defend by="))
    if acting and contest.aim.action == "attack" and contest.succeeds:
        lines.append(("d", "hit size", "accept stress="))
    return [Offer(*each, ready=False) for each in lines]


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
    ways = absorption.ways(state[hit.target].sheet, hit)
    if not ways:
        return [Offer("enter", "be taken out", "absorb")]
    to_word = (way for way in ways if way.complications)
    return [
        Offer("enter", _as_it_comes(ways[0]), "absorb"),
        *(_to_word(key, way, hit) for key, way in zip(_WAY_KEYS, to_word, strict=False)),
        Offer("z", "give in, and be taken out", "taken-out"),
    ]
