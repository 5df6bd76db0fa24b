"""The party in a delve: who is left, its checks, the time that it spends and the treasure that it finds."""

from statistics import fmean

from rules.core import loot, xp
from rules.core.copying import changed
from rules.core.delve import MOST_MARKS, Choice, Site
from rules.core.encounter import PARTY, AnyCombatant, Id
from rules.core.events import SUCCESSES, Tested
from rules.core.library.transfer import offstage
from rules.core.odds.calculator import OddsCalculator
from rules.core.play import AnyPlay
from rules.core.solo_rules import Improved
from rules.core.verbs import Command, Verb
from rules.solo.delve.events import ClockMarked, delve_of

# A potion heals about this share of a hero, and coin is worth this share of a level.
_POTION, _COIN = 0.4, 0.1
_GEAR = {"weapon": "+1 to hit and harm", "armour": "+1 to defence"}


def living(play: AnyPlay) -> list[AnyCombatant]:
    members = (one for one in play.state.present() if one.side == PARTY and not one.sheet.summoned)
    return [one for one in members if not one.sheet.finished]


def standing(play: AnyPlay) -> list[AnyCombatant]:
    return [one for one in living(play) if one.fighting]


def health(play: AnyPlay, one: AnyCombatant) -> float:
    return play.system.health(one).share or 0


def heft(play: AnyPlay, share: float) -> int:
    """A share of what it takes to fell one of these heroes, so that hazards and cures grow with them."""
    solo, rested = play.system.solo, play.system.sheet_format().rested
    whole = fmean(solo.endurance(changed(one, sheet=rested(one.sheet))) for one in delve_of(play.state).party)
    return max(1, round(share * whole))


def mark_clock(play: AnyPlay, marks: int) -> None:
    before = delve_of(play.state).marks
    if (after := max(0, min(MOST_MARKS, before + marks))) != before:
        play.emit(ClockMarked(after))


def has_time(play: AnyPlay, marks: int) -> bool:
    return delve_of(play.state).marks + marks <= MOST_MARKS


# Checks.


def _chance(play: AnyPlay, who: Id, skill: str, shift: int) -> float:
    check = Verb("check", "", lambda trial: play.system.solo.check(trial, who, skill, shift))
    calculator = OddsCalculator(offstage(play.system, play.state), Command(check))
    while calculator.chance is None and not calculator.done:
        calculator.work(1)
    return float(calculator.chance or 0)


def attempt(play: AnyPlay, act: str, label: str, skill: str, risk: str, shift: int = 0) -> tuple[float, Choice]:
    """The choice to have the likeliest hero try, and their chance."""
    chance, who = max((_chance(play, one.id, skill, shift), -one.id) for one in standing(play))
    return chance, Choice(act, label, f"{play[-who].name}, {skill} {chance:.0%} · {risk}", -who, skill, shift)


def passes(play: AnyPlay, choice: Choice) -> bool:
    since = len(play.events)
    who = choice.who if choice.who in {one.id for one in standing(play)} else None
    play.system.solo.check(play, who or standing(play)[0].id, choice.skill, choice.shift)
    return next(each for each in play.events[since:] if isinstance(each, Tested)).outcome in SUCCESSES


# Treasure.


def take_treasure(play: AnyPlay, site: Site) -> None:
    """A hero gains from each kind of gear only once. Gear that nobody can use is as good as coin."""
    gain = _GEAR.get(site.treasure, "")
    takers = (one for one in living(play) if gain and not any(gain in item for item in one.sheet.items))
    if taker := next(takers, None):
        loot.give(play, f"{site.item or 'a fine ' + site.treasure} ({gain})", taker.id)
        play.emit(Improved(taker.id, play.system.solo.improved(play[taker.id].sheet, site.treasure)))
    elif site.treasure == "potions":
        dice = max(1, round(heft(play, _POTION) / 3.5))
        loot.give(play, f"2 potions of healing ({dice}d4+{dice})")
    else:
        loot.give(play, site.item or "a purse of old coin")
        award_levels(play, _COIN)
        for one in living(play):
            play.system.solo.hearten(play, one.id)


def award_levels(play: AnyPlay, share: float) -> None:
    """XP to each hero, as a share of the way from their level to the next."""
    system, earned = play.system, dict[int, list[Id]]()
    for who in xp.earners(play.state):
        level = system.level_of(play[who]) or 0
        here, there = (system.xp_for_level(play[who], each) for each in (level, level + 1))
        if here is not None and there is not None:
            amount = min(round(share * (there - here)), xp.to_next_level(system, play[who]) or 0)
            earned.setdefault(amount, []).append(who)
    for amount, heroes in earned.items():
        if amount:
            xp.award(play, amount * len(heroes), heroes)


def gain_levels(play: AnyPlay) -> None:
    for one in living(play):
        if xp.can_level(play.system, one):
            play.system.solo.promote(play, one.id)


def potion(play: AnyPlay, who: Id) -> tuple[str, loot.Owner] | None:
    """A healing potion within this hero's reach, and whose it is."""
    held = ((item, owner) for owner in (who, None) for item in loot.items_of(play.state, owner))
    return next((each for each in held if loot.heals(each[0])), None)


def drink(play: AnyPlay, who: Id) -> None:
    """One with no dice in its name heals as much as those that a delve gives."""
    if play[who].fighting and (found := potion(play, who)):
        loot.use(play, *found)
        dice = loot.healing_of(found[0], {"": str(heft(play, _POTION))})
        play.system.solo.mend(play, who, play.roll(dice, purpose="healing").total if dice else 0)
