"""What a spell costs: a part of the turn, and a slot or a daily use."""

from rules.core.events import Remarked
from rules.core.text import MINUTE, fold, in_words
from rules.londolon.magic import srd_spells
from rules.londolon.magic.spell import Spell, casting_of
from rules.londolon.mechanics import budget, clock, condition_rules, resources
from rules.londolon.mechanics.budget import Cost
from rules.londolon.mechanics.hero_words import NO_SLOT, SILENT
from rules.londolon.mechanics.spell_words import CANNOT_CAST, CANNOT_SPEAK
from rules.londolon.state import Fighter, LondolonPlay, LondolonSheet, State

_RITUAL_SECONDS = 10 * MINUTE


def usual_slot(sheet: LondolonSheet, spell: Spell) -> int:
    """The spell's own level, or the lowest above it for one who, like a warlock, has no slots of that level."""
    level, slots = spell.level or 0, casting_of(sheet).slots
    if not level or is_innate(sheet, spell):
        return level
    return next((slot for slot, most in enumerate(slots, 1) if most and slot >= level), level)


def is_innate(sheet: LondolonSheet, spell: Spell) -> bool:
    casting, name = casting_of(sheet), fold(spell.name)
    return name in casting.at_will or name in casting.per_day


def _counter(one: Fighter, spell: Spell, slot: int) -> tuple[str, int] | None:
    """The name that this casting is counted under and how many there are a day, or None if it is not counted."""
    sheet, casting, name = one.sheet, casting_of(one.sheet), fold(spell.name)
    if (name in casting.at_will and slot <= (spell.level or 0)) or (
        one.effects and condition_rules.grant_on(one, NO_SLOT)
    ):
        return None
    if name in casting.per_day:
        has_one = sheet.used.get(resources.innate_name(name), 0) < casting.per_day[name]
        if has_one or name not in casting.prepared:
            return resources.innate_name(name), casting.per_day[name]
    if not slot or not casting.slots:
        return None
    return resources.slot_name(slot), casting.slots[slot - 1] if slot <= len(casting.slots) else 0


def shortage(one: Fighter, spell: Spell, slot: int) -> str:
    counter = _counter(one, spell, slot)
    if counter is None or one.sheet.used.get(counter[0], 0) < counter[1]:
        return ""
    if counter[0] != resources.slot_name(slot):
        return f"{one.name}'s {spell.name} is spent: it returns after a long rest"
    higher = [level for level, left in enumerate(resources.slots_left(one.sheet), 1) if left and level > slot]
    return f"{one.name} has no {counter[0]} left" + (f", but could cast it at level {higher[0]}" if higher else "")


def silence(one: Fighter, spell: Spell) -> str:
    """What keeps it from casting this at all, or nothing."""
    is_mute = spell.verbal and not condition_rules.grant_on(one, SILENT) and condition_rules.grant_on(one, CANNOT_SPEAK)
    why = condition_rules.grant_on(one, CANNOT_CAST) or is_mute
    return f"{one.name} cannot cast {spell.name} under {why}" if why else ""


def spend(play: LondolonPlay, spell: Spell, slot: int) -> None:
    one = play.actor
    if spell.level == 0 and slot:
        play.forbid(f"{spell.name} is a cantrip, and takes no slot")
    if slot < (spell.level or 0):
        play.forbid(f"{spell.name} needs a slot of level {spell.level} or higher")
    if why := silence(one, spell) or shortage(one, spell, slot):
        play.forbid(why)
    if counter := _counter(one, spell, slot):
        resources.count_use(play, one.id, *counter)
    elif spell.level is None and not slot and casting_of(one.sheet).slots and not is_innate(one.sheet, spell):
        play.emit(Remarked(f"{spell.name} is not an SRD spell, so it takes a slot only if you give its level"))
    if (listed := srd_spells.listed_spells(one.sheet)) and not one.hero and fold(spell.name) not in listed:
        play.emit(Remarked(f"{spell.name} is not on {one.name}'s list"))


def turn_objection(state: State, one: Fighter, slot: int, cost: Cost) -> str:
    """A spell cast as a bonus action leaves room in the turn only for a cantrip cast as the action."""
    earlier = one.sheet.spent.spell if state.is_up(one.id) else None
    if (earlier == "bonus" and cost == "action" and slot) or (earlier == "levelled" and cost == "bonus"):
        return "With a spell cast as a bonus action, the turn's only other spell can be a cantrip"
    return ""


def is_spent(one: Fighter, spell: Spell) -> bool:
    """Whether no slot or daily use is left that could cast it."""
    return all(shortage(one, spell, slot) for slot in (range(spell.level, 10) if spell.level else (0,)))


def can_cast(state: State, one: Fighter, spell: Spell) -> bool:
    if spell.seconds or is_spent(one, spell) or silence(one, spell) or budget.objection(state, one, spell.cost):
        return False
    return not turn_objection(state, one, spell.level or 0, spell.cost)


def pay(play: LondolonPlay, spell: Spell, slot: int, cost: Cost, *, ritual: bool = False) -> None:
    one, state = play.actor, play.state
    seconds = spell.seconds + _RITUAL_SECONDS * ritual
    if ritual and spell.level is not None and not spell.ritual:
        play.forbid(f"{spell.name} is not a ritual")
    if seconds and state.round:
        play.forbid(f"{spell.name} takes {in_words(seconds)} to cast")
    budget.pay(play, one.id, cost)
    if why := turn_objection(state, one, slot, cost):
        play.forbid(why)
    if cost == "bonus" or (cost == "action" and slot):
        budget.record(play, one.id, spell="bonus" if cost == "bonus" else "levelled")
    if not ritual:
        spend(play, spell, slot)
    if seconds and not state.round and "committed" not in play.command.riders:
        clock.pass_time(play, seconds)
