"""Whether a creature is one that an ability is for."""

from rules.core.body import SIZES
from rules.londolon.mechanics import condition_rules
from rules.londolon.mechanics.condition_rules import GRAPPLED
from rules.londolon.mechanics.words import creature_type
from rules.londolon.statblock import Aim
from rules.londolon.state import Fighter


def is_of_a_kind(aim: Aim, target: Fighter) -> bool:
    kind = creature_type(target).partition(" ")[0]
    is_spared = kind in aim.spared or target.sheet.career.race in aim.spared
    return not is_spared and (not aim.kinds or kind in aim.kinds)


def admits(aim: Aim, user: Fighter, target: Fighter) -> bool:
    fits = SIZES.index(target.sheet.size) <= SIZES.index(aim.largest)
    is_weak = aim.most_hp is None or (target.sheet.hp or 0) <= aim.most_hp
    return fits and is_weak and is_of_a_kind(aim, target) and _meets(aim.need, user, target)


def _meets(need: str, user: Fighter, target: Fighter) -> bool:
    if need == "self":
        return target.id == user.id
    if need == "down":
        return target.sheet.status != "up"
    if need == "subdued":
        return _meets(GRAPPLED, user, target) or target.has("restrained") or bool(condition_rules.incapacity(target))
    if need == "loose":
        return not _meets(GRAPPLED, user, target)
    if need in (GRAPPLED, "charmed"):
        return any(effect.name == need and effect.source == user.id for effect in target.effects)
    return not need or target.has(need)
