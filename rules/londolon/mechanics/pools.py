"""Outcomes that spend, trade and restore points and spell slots. `use` says how much, with level= or heal=."""

from rules.core.dice import Dice, Pool
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.features.clauses import Amount, Phrase, Trigger
from rules.core.features.query import clauses_of
from rules.core.features.triggers import Firing
from rules.core.text import listed, plural
from rules.londolon.mechanics import condition_rules, healing, outcomes, resources
from rules.londolon.mechanics.hero_words import ability_called
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Ability, Damage
from rules.londolon.state import Fighter, LondolonPlay, State

_PRICE_OF_SLOT = {1: 2, 2: 3, 3: 5, 4: 6, 5: 7}
_HIGHEST_RECOVERED = 5


def _given(firing: Firing, key: str) -> int | None:
    value: int | None = firing.play.command.arguments.get(key)
    return value


def _feature(firing: Firing) -> Ability:
    """One that has no uses, as a GM's own may not, draws on nothing."""
    return firing.owner.sheet.ability(firing.rule.name) or Ability(name=firing.rule.name)


def _count_slots(play: LondolonPlay, who: int, level: int, change: int) -> None:
    name = resources.slot_name(level)
    resources.count_use(play, who, name, resources.maxima(play[who].sheet).get(name, 0), change)


def _spend_slot(firing: Firing) -> int:
    """That of the level given, or else the lowest."""
    play, one = firing.play, firing.owner
    left = [level for level, count in enumerate(resources.slots_left(one.sheet), 1) if count]
    level = _given(firing, "level") or min(left, default=1)
    if level not in left:
        play.forbid(f"{one.name} has no {resources.slot_name(level)} left")
    _count_slots(play, one.id, level, 1)
    play.emit(Remarked(f"{one.name} spends a {resources.slot_name(level)}"))
    return level


@WORDS.outcome(
    "add AMOUNT [TYPE] and AMOUNT a slot level up to N",
    "spends a slot to add {0} [{1} ]damage, and {2} for each of its levels up to {3}",
    answers=True,
)
def add_by_slot(firing: Firing, amount: Amount, damage_type: str | None, more: Amount, most: int) -> None:
    levels, counts = min(most, _spend_slot(firing)), dict[int, int]()
    first, each = firing.dice(amount), firing.dice(more)
    for pool in (*first.pools, *each.pools * levels):
        counts[pool.sides] = counts.get(pool.sides, 0) + pool.count
    dice = Dice(tuple(Pool(count, sides) for sides, count in counts.items()), first.flat + each.flat * levels)
    outcomes.add_damage(firing.play, firing.occasion, [Damage(dice, damage_type or "")])


def _wounds(state: State, one: Fighter, share: float = 1) -> int | None:
    """How far it is below this share of its maximum."""
    most = condition_rules.hit_point_maximum(state, one)
    return None if most is None or one.sheet.hp is None else max(0, int(most * share) - one.sheet.hp)


@WORDS.outcome("heal from the pool", "heals 1 for each point spent")
def heal_from_pool(firing: Firing) -> None:
    """With no heal=, as much as it needs."""
    play, patient, feature = firing.play, firing.one, _feature(firing)
    healing.healable(play, [patient.id])
    if (points := _given(firing, "heal")) is None:
        needed = _wounds(firing.state, patient) or patient.sheet.taken
        points = min(needed, resources.uses_left(firing.owner.sheet, feature) or needed)
    if not points:
        raise NotUnderstood(f"{patient.name} has no wounds that are known of: say how much, as in heal=5")
    resources.expend(play, firing.owner.id, feature, points)
    healing.restore(play, patient.id, points)


@WORDS.outcome("heal a share of AMOUNT up to half", "heals a share of {0}, up to half its maximum")
def heal_a_share(firing: Firing, amount: Amount) -> None:
    """Shares are even. What one cannot take goes to those named after it, and what those cannot take to this one."""
    play, named = firing.play, list(firing.play.command.arguments.get("targets", ())) or [firing.subject]
    left = firing.number(amount) - healing.healed_so_far(play)
    to_come = named[named.index(firing.subject) :] if firing.subject in named else [firing.subject]
    needs = [left if (need := _wounds(play.state, play[who], 0.5)) is None else need for who in to_come]
    level = max(each for each in range(left + 1) if sum(min(each, need) for need in needs) <= left)
    points = min(needs[0], left, _given(firing, "heal") or max(level, left - sum(needs[1:])))
    if points and not firing.one.sheet.finished:
        healing.restore(play, firing.subject, points)
    else:
        play.emit(Remarked(f"{firing.rule.name} does nothing for {firing.one.name}: it heals only up to half"))


def _regain(firing: Firing, uses: int, name: str) -> None:
    one = firing.one
    ability = ability_called(one, name)
    if ability and ability.limit and (back := min(uses, one.sheet.used.get(ability.name, 0))):
        resources.count_use(firing.play, one.id, ability.name, ability.limit.uses, -back)
        firing.play.emit(Remarked(f"{one.name} regains {back} {ability.name}"))


WORDS.outcome("regain N NAME", "regains {0} {1}")(_regain)


@WORDS.outcome("regain N slots of level N", "regains {0} slots of level {1}")
def regain_slots(firing: Firing, count: int, level: int) -> None:
    if back := min(count, resources.slots_spent(firing.one.sheet).count(level)):
        _count_slots(firing.play, firing.subject, level, -back)
        firing.play.emit(Remarked(f"{firing.one.name} regains {plural(back, resources.slot_name(level))}"))


@WORDS.outcome("recover N levels of slots", "regains slots of level 5 or lower, up to {0} levels in all")
def recover_slots(firing: Firing, levels: int) -> None:
    """The highest first, or none higher than the level given."""
    highest, back = min(_HIGHEST_RECOVERED, _given(firing, "level") or levels), list[int]()
    for level in sorted(resources.slots_spent(firing.one.sheet), reverse=True):
        if level <= min(highest, levels - sum(back)):
            _count_slots(firing.play, firing.subject, level, -1)
            back.append(level)
    if not back:
        raise NotUnderstood(f"{firing.one.name} has spent no slot of level {highest} or lower")
    firing.play.emit(Remarked(f"{firing.one.name} regains slots: {listed(f'level {level}' for level in back)}"))


@WORDS.outcome("buy a slot", "regains a slot of level 1 to 5, for 2, 3, 5, 6 or 7 points")
def buy_slot(firing: Firing) -> None:
    spent = resources.slots_spent(firing.one.sheet)
    level = _given(firing, "level") or min(spent, default=1)
    if level not in _PRICE_OF_SLOT or level not in spent:
        raise NotUnderstood(f"That restores a spent slot of level 5 or lower, and not a {resources.slot_name(level)}")
    resources.expend(firing.play, firing.owner.id, _feature(firing), _PRICE_OF_SLOT[level])
    regain_slots(firing, 1, level)


@WORDS.outcome("sell a slot for NAME", "spends a slot to regain 1 {0} for each of its levels")
def sell_slot(firing: Firing, name: str) -> None:
    pool = ability_called(firing.one, name)
    if pool and pool.name not in firing.one.sheet.used:
        firing.play.forbid(f"{firing.one.name} has all its {pool.name} already")
    _regain(firing, _spend_slot(firing), name)


@WORDS.outcome("spend a point a level", "spends 1 point for each level given")
def spend_by_level(firing: Firing) -> None:
    resources.expend(firing.play, firing.owner.id, _feature(firing), _given(firing, "level") or 1)


_KEYS_READ: dict[object, str] = {
    **dict.fromkeys((add_by_slot, recover_slots, buy_slot, sell_slot, spend_by_level), "level"),
    **dict.fromkeys((heal_from_pool, heal_a_share), "heal"),
}


def keys_read_by(ability: Ability) -> set[str]:
    """Which of level= and heal= mean something to it."""
    triggers = (each for each in clauses_of(WORDS, ability.does or "") if isinstance(each, Trigger))
    handlers = (part.term.handler for each in triggers for part in each.parts if isinstance(part, Phrase))
    return {_KEYS_READ[handler] for handler in handlers if handler in _KEYS_READ}
