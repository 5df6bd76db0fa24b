"""What a turn buys: an action and its attacks, a bonus action, a reaction, movement, legendary and lair actions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed, shared
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked
from rules.core.features import query
from rules.core.text import either, plural
from rules.core.verbs import Key
from rules.londolon.mechanics import condition_rules, spell_words, trait_words
from rules.londolon.mechanics.hero_words import ATTACKED, QUICKENED
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Ability, Routine, Strikes
from rules.londolon.state import NOTHING_SPENT, Fighter, LondolonPlay, LondolonSheet, Spent, State


def is_multiattack(ability: Ability) -> bool:
    return bool(ability.routines) or ability.name.startswith("Multiattack")


def multiattack_of(sheet: LondolonSheet) -> Ability | None:
    for ability in sheet.block.abilities:
        if is_multiattack(ability):
            return ability
    return None


def routines_of(sheet: LondolonSheet) -> list[Routine]:
    """A shapechanger may have a Multiattack for each form."""
    return [routine for ability in sheet.block.abilities for routine in ability.routines]


def has_unknown_features(one: Fighter) -> bool:
    """A hero with no listed attack is run from the player's own sheet, which the GM cannot see."""
    return one.hero and not one.sheet.listed_attacks


@lru_cache(maxsize=4096)
def _room_left(parts: tuple[Strikes, ...], counts: tuple[int, ...], names: tuple[str, ...]) -> tuple[int, ...] | None:
    if not names:
        return counts
    # The narrowest part is tried first, which leaves the widest choice for later.
    for index in sorted(range(len(parts)), key=lambda index: len(parts[index].names)):
        if counts[index] and names[0] in parts[index].names:
            fewer = (*counts[:index], counts[index] - 1, *counts[index + 1 :])
            if (left := _room_left(parts, fewer, names[1:])) is not None:
                return left
    return None


def remainder(routine: Routine, made: tuple[str, ...]) -> list[Strikes] | None:
    """One entry for each attack still to make after those `made`, in any order. None if they do not fit."""
    left = _room_left(routine.parts, tuple(part.count for part in routine.parts), made)
    if left is None:
        return None
    return [part for part, count in zip(routine.parts, left, strict=True) if not part.optional for _ in range(count)]


def _are_attacks(sheet: LondolonSheet, names: Sequence[str]) -> bool:
    return all((ability := sheet.ability(name)) is None or ability.attack for name in names)


def fits(sheet: LondolonSheet, made: tuple[str, ...]) -> bool:
    """Whether one action can buy all of these."""
    if len(made) <= (sheet.attacks or 1) and _are_attacks(sheet, made):
        return True
    return any(remainder(routine, made) is not None for routine in routines_of(sheet))


def attacks_left(sheet: LondolonSheet) -> int:
    """In the action under way, with any that a feature has given."""
    return _left_in_action(sheet) + len(sheet.spent.owed)


def _left_in_action(sheet: LondolonSheet) -> int:
    if not (made := sheet.spent.strikes):
        return 0
    extra = (sheet.attacks or 1) - len(made) if _are_attacks(sheet, made) else 0
    return max(0, extra, *(len(remainder(routine, made) or ()) for routine in routines_of(sheet)))


def still_to_come(sheet: LondolonSheet) -> list[str]:
    """The names that would carry on the Multiattack under way, in the order written."""
    parts = (part for routine in routines_of(sheet) for part in remainder(routine, sheet.spent.strikes) or ())
    return list(dict.fromkeys(name for part in parts for name in part.names))


def describe(routine: Routine) -> str:
    def part(strikes: Strikes) -> str:
        said = " or ".join(strikes.names) + (f" ×{strikes.count}" if strikes.count > 1 else "")
        return f"[{said}]" if strikes.optional else said

    return ", ".join(map(part, routine.parts))


Cost = Literal["action", "bonus", "reaction", "legendary", "lair", "free"]
LAIR_ACTED = "lair-acted"
FELL = "fell"
_EXTRA_TAKEN = "extra action"
# What an extra action buys, besides one attack.
_QUICK_ACTIONS = ("dash", "disengage", "hide", "use-object")
# Only for those who may have more than one, each reaction is noted with the turn that it was taken in.
_REACTED = "reacted in "
_MORE_REACTIONS = frozenset((trait_words.REACTS_EVERY_TURN, trait_words.REACTIONS))

RIDERS = (
    Key("bonus", None, "Take it as the bonus action, if a feature allows that."),
    Key("free", None, "A feature makes it part of another action, so it costs nothing."),
    Key("committed", None, "Outside a fight, it takes long enough to move the clock."),
)
_NOUNS = {"action": "action", "bonus": "bonus action", "reaction": "reaction"}


@frozen(slots=False)
class Spending(Event):
    """All that the creature has now spent. With nothing, its budget is full again."""

    tag = "spending"
    who: Id
    spent: Spent = NOTHING_SPENT

    def apply(self, state: State) -> State:
        return state.with_sheet(self.who, changed(state[self.who].sheet, spent=self.spent))


_refreshed = shared(Spending)


@shared
def _first_strike(who: Id, name: str) -> Spending:
    return Spending(who, changed(NOTHING_SPENT, action=True, strikes=(name,)))


def record(play: LondolonPlay, who: Id, **fields: Any) -> None:
    if play.state.round:
        spent = play[who].sheet.spent
        if fields.get("reaction") and not _MORE_REACTIONS.isdisjoint(query.index_of(WORDS, play[who])):
            fields["chores"] = (*spent.chores, _REACTED + turn_chore(play.state))
        play.emit(Spending(who, changed(spent, **fields)))


def has_reaction(state: State, one: Fighter) -> bool:
    spent = one.sheet.spent
    if not spent.reaction:
        return True
    if condition_rules.grant_on(one, trait_words.REACTS_EVERY_TURN):
        return _REACTED + turn_chore(state) not in spent.chores
    occasion, taken = query.Occasion(state, one), sum(chore.startswith(_REACTED) for chore in spent.chores)
    granted = query.granted(WORDS, occasion, trait_words.REACTIONS)
    return any(query.Case(WORDS, rule, occasion).number(most) > taken for rule, (most,) in granted)


def refresh(play: LondolonPlay, who: Id) -> None:
    spent = play[who].sheet.spent
    if spent is not NOTHING_SPENT and (spent.action or spent != NOTHING_SPENT):
        play.emit(_refreshed(who))


def take_up_spare(play: LondolonPlay, who: Id) -> None:
    """Once the action is spent, a spare one takes its place. Any attacks left of the first are still owed."""
    sheet = play[who].sheet
    if (spent := sheet.spent).action:
        owed, chores = (*spent.owed, *[""] * _left_in_action(sheet)), (*spent.chores, *[ATTACKED] * bool(spent.strikes))
        record(play, who, action=False, strikes=(), spare=spent.spare - 1, owed=owed, chores=chores)


def _owed_for(state: State, one: Fighter, name: str) -> int | None:
    """Where among the attacks that it is owed there is one that this can be."""
    owed = one.sheet.spent.owed
    if not owed or objection(state, one, "free") or off_turn(state, one) or not _are_attacks(one.sheet, (name,)):
        return None
    return next((owed.index(each) for each in (name, "") if each in owed), None)


def owed_attack(sheet: LondolonSheet) -> Ability | None:
    """The attack that a feature has given by name, once the action has none left."""
    spent = sheet.spent
    return sheet.ability(spent.owed[0]) if spent.owed and spent.action and not _left_in_action(sheet) else None


def note_chore(play: LondolonPlay, who: Id, chore: str) -> None:
    if chore not in (done := play[who].sheet.spent.chores):
        record(play, who, chores=(*done, chore))


def turn_chore(state: State) -> str:
    """Names the turn in progress, to note what has been done during it."""
    return f"turn {state.round}.{state.active}"


def legendary_left(sheet: LondolonSheet) -> int:
    return max(0, sheet.block.legendary_actions - sheet.spent.legendary)


def full_movement(state: State, one: Fighter) -> int:
    return condition_rules.speed(state, one) * (1 + one.sheet.spent.dashes)


def movement_left(state: State, one: Fighter) -> int:
    return max(0, full_movement(state, one) - one.sheet.spent.moved)


def granted_bonus_actions(sheet: LondolonSheet) -> list[str]:
    return [*sheet.bonus_actions, *(name for ability in sheet.block.abilities for name in ability.bonus_actions)]


def off_turn(state: State, one: Fighter) -> str:
    if not state.round or state.is_up(one.id):
        return ""
    return f"It is not {one.name}'s turn: only reactions and legendary actions are possible"


def curb(one: Fighter, cost: Cost) -> str:
    """The condition that takes away its action or bonus action, or nothing."""
    if not one.effects or cost not in ("action", "bonus"):
        return ""
    has_had_other = one.sheet.spent.bonus if cost == "action" else one.sheet.spent.action
    lost = condition_rules.grant_on(one, spell_words.NO_ACTION if cost == "action" else spell_words.NO_BONUS_ACTION)
    return lost or condition_rules.grant_on(one, spell_words.ACTION_OR_BONUS) * has_had_other


def has_extra_action(one: Fighter) -> bool:
    return _EXTRA_TAKEN not in one.sheet.spent.chores and bool(condition_rules.grant_on(one, spell_words.EXTRA_ACTION))


def _can_take_extra_action(state: State, one: Fighter) -> bool:
    return has_extra_action(one) and state.is_up(one.id) and not (condition_rules.hindrance(one) or curb(one, "action"))


def _attack_can_be_the_extra(one: Fighter) -> bool:
    """One attack so far can have been the extra action, which leaves the action itself."""
    return len(one.sheet.spent.strikes) == 1 and has_extra_action(one)


def makes_one_attack(one: Fighter) -> str:
    return condition_rules.grant_on(one, spell_words.ONE_ATTACK) if one.effects else ""


def objection(state: State, one: Fighter, cost: Cost, points: int = 1) -> str:
    """The rule that stops a creature from paying this, or nothing."""
    if why := condition_rules.hindrance(one):
        return f"{one.name} is {why} and cannot {'react' if cost == 'reaction' else 'act'}"
    if cost == "reaction" and (why := condition_rules.daze(one)):
        return f"{one.name} can take no reactions under {why}"
    if why := curb(one, cost):
        return f"{one.name} has no {_NOUNS[cost]} to take under {why}"
    if not state.round or cost == "free":
        return ""
    if cost == "legendary":
        if state.is_up(one.id):
            return f"Legendary actions are taken on others' turns, and this is {one.name}'s own"
        left = legendary_left(one.sheet)
        return f"{one.name} has {plural(left, 'legendary action')} left, and that costs {points}" * (left < points)
    if cost == "lair":
        return f"{one.name} has taken a lair action this round" * one.has(LAIR_ACTED)
    if cost != "reaction" and (why := off_turn(state, one)):
        return why
    is_spent = not has_reaction(state, one) if cost == "reaction" else getattr(one.sheet.spent, cost)
    if cost == "action" and _attack_can_be_the_extra(one):
        return ""
    return f"{one.name} has used the {_NOUNS[cost]} for this round" if is_spent else ""


def pay(play: LondolonPlay, who: Id, cost: Cost, points: int = 1) -> None:
    one = play[who]
    if why := objection(play.state, one, cost, points):
        play.forbid(why)
    if cost == "legendary":
        record(play, who, legendary=one.sheet.spent.legendary + points)
        note_chore(play, who, turn_chore(play.state))
    elif cost == "lair" and play.state.round:
        play.emit(effects.EffectImposed(who, Effect(LAIR_ACTED, effects.until_round_ends(play.state), listed=False)))
    elif cost == "action" and _attack_can_be_the_extra(one):
        record(play, who, strikes=(), chores=(*one.sheet.spent.chores, _EXTRA_TAKEN))
    elif cost in _NOUNS:
        record(play, who, **{cost: True})


def flagged(play: LondolonPlay, usual: Cost) -> Cost:
    """The cost, after the command's `free` or `bonus`."""
    riders = play.command.riders
    if "free" in riders and "bonus" in riders:
        raise NotUnderstood("Give free or bonus, not both")
    if usual == "action" and play.command.verb.name == "cast" and condition_rules.grant_on(play.actor, QUICKENED):
        usual = "bonus"
    return "free" if "free" in riders else "bonus" if "bonus" in riders else usual


def take(play: LondolonPlay, action: str) -> Fighter:
    """Pay for a standard action, named as its verb is, and return whoever took it."""
    one, cost = play.actor, flagged(play, "action")
    if cost == "action" and action in _QUICK_ACTIONS and _can_take_extra_action(play.state, one):
        note_chore(play, one.id, _EXTRA_TAKEN)
        return play[one.id]
    grant = {"attack": trait_words.BONUS_ATTACK, "dash": spell_words.QUICK_DASH}.get(action)
    is_granted = grant and condition_rules.grant_on(one, grant)
    if cost == "bonus" and play.state.round and not is_granted and action not in granted_bonus_actions(one.sheet):
        if has_unknown_features(one):
            play.emit(Remarked(f"Assuming that a feature lets {one.name} {action} as a bonus action"))
        else:
            play.forbid(f"A bonus action needs a feature, and {one.name} has none that grants {action}")
    pay(play, one.id, cost)
    return play[one.id]


def _attacks_are_uncounted(one: Fighter) -> bool:
    if one.sheet.attacks is not None:
        return False
    in_prose = multiattack_of(one.sheet) and not routines_of(one.sheet)
    return bool(in_prose) or has_unknown_features(one)


def _is_extra_attack(state: State, one: Fighter, name: str) -> bool:
    spent = one.sheet.spent
    if not (spent.action and _can_take_extra_action(state, one) and _are_attacks(one.sheet, (name,))):
        return False
    return not (spent.strikes and fits(one.sheet, (*spent.strikes, name))) and not makes_one_attack(one)


def strike_objection(state: State, one: Fighter, name: str) -> str:
    """What stops this attack, or other part of a Multiattack, from beginning the action or carrying it on."""
    if one.effects and _is_extra_attack(state, one, name):
        return ""
    made = one.sheet.spent.strikes
    if _owed_for(state, one, name) is not None:
        return ""
    if not made or condition_rules.hindrance(one) or not state.is_up(one.id):
        return objection(state, one, "action")
    if fits(one.sheet, (*made, name)):
        return ""
    ability = one.sheet.ability(name)
    if (ability is None or ability.attack) and _attacks_are_uncounted(one):
        return ""
    if rest := still_to_come(one.sheet):
        return f"{one.name}'s Multiattack has only {either(rest)} left"
    return f"{one.name} has used the action, and has no attack left for {name}"


def take_strike(play: LondolonPlay, name: str, action: str = "attack") -> None:
    """Pay for one attack of the Attack action, or one part of a Multiattack."""
    if play.command.riders and flagged(play, "action") != "action":
        take(play, action)
        return
    one = play.actor
    if one.effects and _is_extra_attack(play.state, one, name):
        note_chore(play, one.id, _EXTRA_TAKEN)
        return
    if one.effects and (makes_one_attack(one) or curb(one, "action")):
        pay(play, one.id, "action")
        return
    if one.sheet.spent is NOTHING_SPENT and play.state.is_up(one.id) and not condition_rules.hindrance(one):
        play.emit(_first_strike(one.id, name))
        return
    if (at := _owed_for(play.state, one, name)) is not None:
        record(play, one.id, owed=one.sheet.spent.owed[:at] + one.sheet.spent.owed[at + 1 :])
        return
    made = (*one.sheet.spent.strikes, name)
    if why := strike_objection(play.state, one, name):
        play.forbid(why)
    elif len(made) > 1 and not fits(one.sheet, made):
        play.emit(Remarked(f"Assuming that a feature gives {one.name} {plural(len(made), 'attack')}"))
    record(play, one.id, action=True, strikes=made)
