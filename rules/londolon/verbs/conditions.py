"""`condition` and `drop`."""

from math import inf
from typing import Annotated

from rules.core import effects
from rules.core.body import ABILITY
from rules.core.copying import changed
from rules.core.encounter import Effect, Expiry, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.features.verbs import Condition, Does, OngoingType, Rounds, TurnEdge, rules_given
from rules.core.language.kinds import Amount, Kind, Scope, Several, Who, read_whole, whole
from rules.core.verbs import verb
from rules.londolon.magic import srd_spells
from rules.londolon.magic.named import rules_by_name
from rules.londolon.mechanics import condition_rules
from rules.londolon.mechanics.condition_rules import CONCENTRATING, DEADLY_EXHAUSTION, EXHAUSTION, GRAPPLED
from rules.londolon.mechanics.conditions import ON_CONCENTRATION, ON_GRAPPLE, concentrate, impose, inflict, is_immune
from rules.londolon.state import LondolonPlay, State

_SPELLINGS = {"paralysed": "paralyzed", "exhausted": EXHAUSTION}


def _lasts_longer_already(state: State, who: Id, effect: Effect) -> bool:
    """Each instance of a condition has its own duration, so a shorter one never ends a longer."""

    def ends(expiry: Expiry | None) -> tuple[float, int, bool]:
        if expiry is None:
            return inf, 0, False
        place = state.order.index(expiry.anchor) if expiry.anchor in state.order else len(state.order)
        return expiry.round, place, expiry.edge == "end"

    same = (held for held in state[who].effects if changed(held, expiry=effect.expiry) == effect)
    return any(ends(held.expiry) > ends(effect.expiry) for held in same)


def _read_save(text: str, scope: Scope) -> tuple[str, int]:
    ability, colon, dc = text.partition(":")
    if not colon:
        raise NotUnderstood("Give the ability and the DC, as in save=wis:14")
    return ABILITY.read(ability, scope), read_whole(dc, least=1)


@verb(
    "condition", "Give a condition of any name, with damage each turn or rules of your own.", key="c", on_selection=True
)
def condition(
    play: LondolonPlay,
    targets: Several,
    name: Condition,
    rounds: Rounds | None = None,
    amount: Amount | None = None,
    type_: OngoingType = "",
    for_: Rounds | None = None,
    *,
    until: TurnEdge | None = None,
    of: Who | None = None,
    conc: Who | None = None,
    save: Annotated[tuple[str, int], Kind("ABILITY:DC", _read_save)] | None = None,
    by: Who | None = None,
    level: Annotated[int, whole(1, DEADLY_EXHAUSTION)] | None = None,
    does: Does = "",
    secret: bool = False,
) -> None:
    name = _SPELLINGS.get(name, name)
    if not (does or amount or type_) and (spell := srd_spells.homebrew_in(play.store).get(name)):
        does = rules_by_name(name, spell).get(name, "")
    rounds, does = rules_given(play, name, rounds, amount, type_, for_, does)
    if level and name != EXHAUSTION:
        raise NotUnderstood("Only exhaustion has levels")
    immune = [who for who in targets if is_immune(play.state, play[who], name)]
    if len(immune) == len(targets):
        play.forbid(f"{play[immune[0]].name} is immune to being {name}")
    if conc is not None and condition_rules.concentration(play[conc]) is None:
        if why := condition_rules.incapacity(play[conc]):
            play.forbid(f"{play[conc].name} is {why} and cannot concentrate")
        # The players can see who is concentrating, and on what.
        concentrate(play, conc, "" if secret else name)
    source = by if conc is None else conc
    tie = ON_CONCENTRATION if conc is not None else ON_GRAPPLE if name == GRAPPLED and by is not None else ""
    for who in targets:
        expiry = effects.read_expiry(play.state, who, rounds, until, of)
        effect = Effect(name, expiry, source, tie=tie, save=save, amount=level or 0, does=does, secret=secret)
        if _lasts_longer_already(play.state, who, effect) and not play.command.force:
            play.emit(Remarked(f"{play[who].name} has {name} for longer already: force shortens it"))
        else:
            (inflict if who in immune and not play.command.force else impose)(play, who, effect)


@verb("drop", "Stop concentrating, and end whatever hangs on it.")
def drop(play: LondolonPlay, who: Who | None = None) -> None:
    caster = play.actor if who is None else play[who]
    if condition_rules.concentration(caster) is None:
        raise NotUnderstood(f"{caster.name} is not concentrating")
    effects.lift(play, caster.id, CONCENTRATING)
