"""Paying for actions: one Extended, or one Normal and one Simple, and two Free, each round."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from attrs import frozen

from rules.core.encounter import Id
from rules.core.events import Event, Voice
from rules.core.language.kinds import Kind, always, read_text
from rules.core.verbs import Handler, Key, Verb
from rules.orlandia.mechanics.conditions import PINNED, grant_on, inability
from rules.orlandia.mechanics.damage import fell_just_now
from rules.orlandia.mechanics.groups import require_turn
from rules.orlandia.mechanics.holds import let_go_of_all
from rules.orlandia.mechanics.words import CANNOT_ACT, HELD_FAST
from rules.orlandia.options import COST
from rules.orlandia.state import EXTENDED, FREE, NO_COST, NORMAL, SIMPLE, UP, Budget, Fighter, OrlandiaPlay, State

AS = Key("as", COST, "The GM's ruling on what the action costs.")
# What a creature can still do when it is pinned or bound.
NEEDS_NO_MOVEMENT = ("free", "break-pin", "delay", "act", "interrupt")

What = Annotated[str, Kind('"WHAT"', read_text, joins=always)]


@frozen
class Acted(Event):
    """An action was paid for. It has a line of its own only if there is a `deed` to tell, or a ruling."""

    tag = "acted"
    who: Id
    cost: str
    # None outside a fight, where no budget applies.
    left: Budget | None = None
    deed: str = ""
    # The GM's words or figures, which the players see only for one of their own.
    detail: str = ""
    target: Id | None = None
    ruled: bool = False

    def apply(self, state: State) -> State:
        return state if self.left is None else state.with_scene(budgets={**state.scene.budgets, self.who: self.left})

    def tell(self, voice: Voice) -> str:
        if not self.deed and not self.ruled:
            return ""
        ruling = ", by the GM's ruling" if self.ruled else ""
        cost = "" if self.cost == NO_COST else f" ({self.cost.capitalize()}{ruling})"
        return self._sentence(voice, self.detail) + cost

    def announce(self, voice: Voice) -> str:
        return self.deed and self._sentence(voice, self.detail if voice.is_open(self.who) else "")

    def _sentence(self, voice: Voice, detail: str) -> str:
        target = "" if self.target is None else f" {voice.name(self.target)}"
        return f"{voice.name(self.who)} {self.deed or 'acts'}{target}{detail and ': '}{detail}"


@frozen
class BudgetSet(Event):
    tag = "budget-set"
    who: Id
    left: Budget

    def apply(self, state: State) -> State:
        return state.with_scene(budgets={**state.scene.budgets, self.who: self.left})


def action(
    name: str, cost: str, help: str, *, aliases: tuple[str, ...] = (), key: str = "", opens_line: bool = False
) -> Callable[[Handler], Verb]:
    """Declare an entry of the action list. Its handler calls `spend`."""

    def declare(handler: Handler) -> Verb:
        @wraps(handler)
        def perform(play: OrlandiaPlay, **arguments: Any) -> None:
            if len(play.command.actors) < 2 or not _sits_out(play, arguments.get("target")):
                handler(play, **arguments)

        return Verb(name, help, perform, cost.capitalize(), aliases, key, opens_line=opens_line)

    return declare


def able_actors(play: OrlandiaPlay) -> list[Id]:
    """Of several who were named, those who take part. So `orc*:` still works when some orcs are down."""
    named = play.command.actors
    if len(named) < 2:
        return [play.actor.id]
    return [who for who in named if not inability(play[who])] or list(named)


def _sits_out(play: OrlandiaPlay, target: Id | tuple[Id, ...] | None) -> bool:
    targets = (target,) if isinstance(target, int) else target
    if targets and all(fell_just_now(play, who) for who in targets):
        return True
    return bool(inability(play.actor)) and play.actor.id not in able_actors(play)


def spend(
    play: OrlandiaPlay,
    deed: str = "",
    detail: str = "",
    *,
    cost: str = "",
    target: Id | None = None,
    feet: int = 0,
) -> Fighter:
    """Charge the actor for the command: the GM's ruling, or else `cost`, or else what the verb declares."""
    command = play.command
    ruling = command.riders.get(AS.name)
    cost = ruling or cost or command.verb.cost.lower()
    if cost not in (FREE, NO_COST):
        require_turn(play, play.actor)
    actor = play.actor
    if hindrance := hindrance_to(actor, command.verb.name):
        advice = ", and can only speak or break-pin" if hindrance == PINNED else ", and cannot act"
        play.forbid(f"{actor.name} is {hindrance}{advice}")
    left = None
    if play.state.round:
        budget = play.state.scene.budget(actor.id)
        if not budget.allows(cost):
            play.forbid(_shortfall(actor, budget, cost))
        left = budget.after(cost, feet)
    play.emit(Acted(actor.id, cost, left, deed, detail, target, bool(ruling)))
    if left and cost in (NORMAL, EXTENDED) and command.verb.name != "maintain-pin":
        let_go_of_all(play, actor.id, PINNED)
    return actor


def spend_normal(play: OrlandiaPlay, who: Id, deed: str, target: Id) -> None:
    """Take the Normal action of someone for whom the rules act unbidden."""
    left = play.state.scene.budget(who).after(NORMAL) if play.state.round else None
    play.emit(Acted(who, NORMAL, left, deed, target=target))


def hindrance_to(one: Fighter, verb_name: str) -> str:
    """The status or condition that rules an action out, or nothing."""
    if one.sheet.status != UP:
        return one.sheet.status
    return grant_on(one, CANNOT_ACT) or ("" if verb_name in NEEDS_NO_MOVEMENT else grant_on(one, HELD_FAST))


def _shortfall(one: Fighter, budget: Budget, cost: str) -> str:
    if cost == FREE:
        return f"{one.name} has no Free action left: a round allows two, and none to someone who disengages"
    if not budget.normal and not budget.simple:
        return (
            f"{one.name} has no {cost.capitalize()} action left: a round is one Extended, or one Normal and one Simple"
        )
    if cost == SIMPLE:
        return f"{one.name} has used the Simple action, and a Normal action never buys a second one"
    if cost == NORMAL:
        return f"{one.name} has used the Normal action: a round allows one"
    used = "Simple" if budget.normal else "Normal"
    return f"{one.name} has used the {used} action, and an Extended action takes the whole round"
