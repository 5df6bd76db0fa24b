"""Damage, subdual damage, healing and dying."""

from collections.abc import Mapping
from typing import Annotated

from rules.core.copying import changed
from rules.core.dice import Dice, Roll
from rules.core.encounter import Id
from rules.core.events import Remarked
from rules.core.features import harm
from rules.core.features.harm import Blow
from rules.core.language.kinds import Kind, always, one_of
from rules.orlandia.mechanics.conditions import grant_on
from rules.orlandia.mechanics.holds import drop_out
from rules.orlandia.mechanics.hp_events import Healed, Hurt
from rules.orlandia.mechanics.words import CANNOT_HEAL, OUT_OF_THE_FIGHT, WORDS
from rules.orlandia.options import BLEED, DEAD_AT, DYING_AT, KNOCK_OUT
from rules.orlandia.state import (
    DAMAGE_TYPES,
    DEAD,
    DYING,
    SUBDUAL,
    UNCONSCIOUS,
    UP,
    Fighter,
    OrlandiaPlay,
    State,
    parse_damage,
)

DAMAGE = Kind("DICE", lambda text, scope: parse_damage(text), joins=always)
Damage = Annotated[Dice, DAMAGE]
DamageType = Annotated[str, one_of(*DAMAGE_TYPES, label="TYPE", aliases={"nonlethal": SUBDUAL})]


def status_of(state: State, one: Fighter, hp: int, subdual: int, *, stable: bool = False) -> str:
    if hp > 0 and grant_on(one, OUT_OF_THE_FIGHT):
        return UNCONSCIOUS
    if hp > 0:
        limit = one.sheet.max_hp if subdual and KNOCK_OUT.of(state) == "maximum" else None
        return UNCONSCIOUS if subdual >= (limit or hp) else UP
    if not one.hero or hp <= DEAD_AT.number(state):
        return DEAD
    return DYING if hp <= DYING_AT.number(state) and not stable else UNCONSCIOUS


def hurt(
    play: OrlandiaPlay,
    who: Id,
    amount: int,
    kind: str = "",
    roll: Roll | None = None,
    source: Id | None = None,
    kinds: tuple[str, ...] = (),
    typed: Mapping[str, int] | None = None,
) -> int:
    """`kind` is the type, after any qualities. `kinds` and `typed` are a `Blow`'s. Gives what was dealt."""
    if harm.is_plain(play, play[who]):
        _wound(play, who, amount, kind, roll, source)
        return amount
    damage_type = next((word for word in kind.split() if word in WORDS.lists["TYPE"]), "")
    qualities = (word for word in kind.split() if word != damage_type)
    blow = Blow(who, amount, damage_type, source, (*kinds, *qualities), typed or {})
    return harm.suffer(play, blow, lambda through: _wound(play, who, through.amount, kind, roll, source, through))


def _wound(
    play: OrlandiaPlay,
    who: Id,
    amount: int,
    kind: str,
    roll: Roll | None = None,
    source: Id | None = None,
    blow: Blow | None = None,
) -> None:
    one = play[who]
    sheet = one.sheet
    hp, taken, subdual, status = sheet.hp, sheet.taken, sheet.subdual, sheet.status
    subdues = kind.endswith(SUBDUAL)
    if subdues:
        subdual += amount
    elif hp is None:
        taken += amount
    else:
        hp = hp - amount if one.hero else max(0, hp - amount)
    if hp is not None and amount and status != DEAD:
        reckoned = status_of(play.state, one, hp, subdual, stable=subdues)
        # Harm never improves a status, whether the rules or the GM gave it.
        status = status if reckoned == UP or (reckoned == UNCONSCIOUS and status == DYING) else reckoned
    felled = sheet.status == UP and status != UP
    shown = roll if roll and roll.dice else None
    event = Hurt(
        who=who,
        amount=amount,
        roll=shown,
        kind=kind,
        hp=hp,
        taken=taken,
        subdual=subdual,
        status=status,
        source=source,
        felled=felled,
    )
    is_at_zero = felled and hp is not None and hp <= 0
    if not (blow and is_at_zero and harm.last_stand(play, blow, changed(event, hp=0, status=UP, felled=False))):
        play.emit(event)
    elif felled := play[who].sheet.status == UP and not play[who].sheet.hp:
        play.emit(harm.Fell(who, status, hp))
    if felled:
        drop_out(play, who)


def fell_just_now(play: OrlandiaPlay, who: Id) -> bool:
    """Whether this very command brought the combatant down."""
    if play[who].sheet.status == UP:
        return False
    falls = (each for each in play.events if (isinstance(each, Hurt) and each.felled) or isinstance(each, harm.Fell))
    return any(each.who == who for each in falls)


def restore(play: OrlandiaPlay, who: Id, amount: int, roll: Roll | None = None, *, subdual: bool = False) -> None:
    """Give back hit points, which also stops any bleeding, or else take away subdual damage."""
    one = play[who]
    if (why := grant_on(one, CANNOT_HEAL)) and not (subdual or play.command.force):
        play.emit(Remarked(f"{one.name} regains no hit points while {why}, unless you force it"))
        return
    sheet = one.sheet
    hp, taken, dazed = sheet.hp, sheet.taken, sheet.subdual
    if subdual:
        dazed = max(0, dazed - amount)
    elif hp is None or sheet.max_hp is None:
        taken = max(0, taken - amount)
    else:
        hp = min(sheet.max_hp, hp + amount)
    status = sheet.status
    if amount and not (subdual and status in (DYING, DEAD)):
        status = UP if hp is None else status_of(play.state, one, hp, dazed, stable=True)
    kind, shown = SUBDUAL if subdual else "", roll if roll and roll.faces else None
    play.emit(Healed(who=who, amount=amount, roll=shown, kind=kind, hp=hp, taken=taken, subdual=dazed, status=status))


def the_dying(state: State) -> list[Fighter]:
    return [one for one in state.combatants.values() if one.sheet.status == DYING and not one.waiting]


def bleed(play: OrlandiaPlay, rounds: int = 1) -> None:
    for one in the_dying(play.state):
        loss = BLEED.number(play.state) * rounds
        if one.sheet.hp is not None:
            loss = min(loss, max(1, one.sheet.hp - DEAD_AT.number(play.state)))
        if loss:
            _wound(play, one.id, loss, "from bleeding")
