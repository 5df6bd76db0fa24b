"""Things that run out: limited abilities, recharges, spell slots and ammunition."""

from collections.abc import Iterable, Mapping
from string import capwords

from attrs import frozen

from rules.core.copying import shared
from rules.core.dice import D6, parse_dice
from rules.core.encounter import Id
from rules.core.events import Event, Voice
from rules.core.options import ON_OFF, Option
from rules.core.views import Tone
from rules.londolon.mechanics.trait_words import carried
from rules.londolon.statblock import Ability, Limit
from rules.londolon.state import Fighter, LondolonPlay, LondolonSheet, State, with_fields

AMMO = Option("ammo", "on", ON_OFF, "Roll each monster's ammunition when it is added, and count it down.")
_AMMUNITION = {"thrown": parse_dice("2d4"), "projectile": parse_dice("2d10")}
_RETURNS = {"day": "after a long rest", "rest": "after a short or long rest", "turn": "next turn"}


@frozen
class UsesCounted(Event):
    """How many uses of each of these are now gone."""

    tag = "uses-counted"
    who: Id
    used: Mapping[str, int]

    def apply(self, state: State) -> State:
        used = {**state[self.who].sheet.used, **self.used}
        return with_fields(state, self.who, used={name: count for name, count in used.items() if count})


@frozen
class RechargeRolled(Event):
    tag = "recharge-rolled"
    who: Id
    name: str
    face: int
    recharged: bool = False

    def apply(self, state: State) -> State:
        return UsesCounted(self.who, {self.name: 0}).apply(state) if self.recharged else state

    def tell(self, voice: Voice) -> str:
        outcome = "recharges" if self.recharged else "does not recharge"
        return f"{voice.name(self.who)}: {self.name} {outcome} (d6 {self.face})"

    def tone(self) -> Tone:
        return "warn" if self.recharged else "dim"


@frozen
class AmmoCounted(Event):
    tag = "ammo-counted"
    who: Id
    name: str
    left: int

    def apply(self, state: State) -> State:
        return with_fields(state, self.who, ammo={**state[self.who].sheet.ammo, self.name: self.left})

    def tell(self, voice: Voice) -> str:
        return "" if self.left else f"That is the last of {voice.name(self.who)}'s ammunition for {self.name}"

    def tone(self) -> Tone:
        return "warn"


def holder(sheet: LondolonSheet, ability: Ability) -> Ability:
    """The ability whose limit this one draws on, which is usually itself."""
    return (sheet.ability(ability.shares) if ability.shares else None) or ability


def uses_left(sheet: LondolonSheet, ability: Ability) -> int | None:
    counted = holder(sheet, ability)
    return max(0, counted.limit.uses - sheet.used.get(counted.name, 0)) if counted.limit else None


def innate_name(spell: str) -> str:
    return capwords(spell)


def innate_spells(sheet: LondolonSheet) -> dict[str, int]:
    """Uses a day, by the name that each spell is counted under."""
    casting = sheet.block.spellcasting
    return {innate_name(name): uses for name, uses in casting.per_day.items()} if casting else {}


def all_uses_left(sheet: LondolonSheet) -> dict[str, int]:
    spells = {name: max(0, most - sheet.used.get(name, 0)) for name, most in innate_spells(sheet).items()}
    return spells | {each.name: left for each in sheet.block.abilities if (left := uses_left(sheet, each)) is not None}


@shared
def slot_name(level: int) -> str:
    return f"level {level} slot"


def slots_left(sheet: LondolonSheet) -> list[int]:
    slots = sheet.block.spellcasting.slots if sheet.block.spellcasting else ()
    return [max(0, most - sheet.used.get(slot_name(level), 0)) for level, most in enumerate(slots, 1)]


def slots_spent(sheet: LondolonSheet) -> list[int]:
    """The level of each."""
    return [level for level in range(1, 10) for _ in range(sheet.used.get(slot_name(level), 0))]


def notation(limit: Limit) -> str:
    if limit.per == "roll":
        return f"recharge {limit.faces}"
    return f"{limit.uses}/{limit.per}"


def count_use(play: LondolonPlay, who: Id, name: str, most: int, uses: int = 1) -> None:
    """Fewer than none gives some back."""
    play.emit(UsesCounted(who, {name: max(0, min(most, play[who].sheet.used.get(name, 0) + uses))}))


def has_enough(sheet: LondolonSheet, ability: Ability) -> bool:
    return (left := uses_left(sheet, ability)) is None or left >= max(1, ability.spends)


def expend(play: LondolonPlay, who: Id, ability: Ability, uses: int | None = None) -> None:
    one, uses = play[who], ability.spends if uses is None else uses
    counted = holder(one.sheet, ability)
    if (limit := counted.limit) is None or (limit.per == "turn" and not play.state.round):
        return
    if not (left := uses_left(one.sheet, ability)):
        play.forbid(f"{one.name}'s {counted.name} is spent: it returns {_RETURNS.get(limit.per) or _on(limit)}")
    elif left < uses:
        play.forbid(f"{one.name}'s {counted.name} has {left} left, and that takes {uses}")
    count_use(play, who, counted.name, limit.uses, uses)


def _on(limit: Limit) -> str:
    return f"on a d6 of {limit.faces} at the start of its turn"


def regain(play: LondolonPlay, who: Id, periods: Iterable[str]) -> None:
    """Give back every use of the abilities that are limited in these ways."""
    sheet = play[who].sheet
    back = [a.name for a in sheet.block.abilities if a.limit and a.limit.per in periods and a.name in sheet.used]
    if back:
        play.emit(UsesCounted(who, dict.fromkeys(back, 0)))


def regain_overnight(play: LondolonPlay, who: Id) -> None:
    sheet = play[who].sheet
    back = {each.name: each.limit.back for each in sheet.block.abilities if each.limit and each.limit.back}
    if sheet.used:
        play.emit(UsesCounted(who, {name: max(0, gone - back.get(name, gone)) for name, gone in sheet.used.items()}))


def recharge(play: LondolonPlay, who: Id) -> None:
    sheet = play[who].sheet
    for ability in sheet.block.abilities:
        if ability.name in sheet.used and ability.limit and ability.limit.recharge:
            face = play.roll(D6, purpose=f"{ability.name} recharge", against=ability.limit.recharge).total
            play.emit(
                RechargeRolled(who, ability.name, face, ability.limit.recharge <= face <= ability.limit.recharge_to)
            )


def roll_ammunition(play: LondolonPlay, one: Fighter, abilities: Iterable[Ability]) -> dict[str, int]:
    """Heroes keep their own count, unless `ammo=` hands it over."""
    if one.hero or not AMMO.is_on(play.state):
        return {}
    kinds = {each.name: each.attack.ammunition for each in abilities if each.attack and each.attack.ammunition}
    rolled = {name: play.roll(_AMMUNITION[kind], purpose=f"{name} ammunition").total for name, kind in kinds.items()}
    return carried(one) | rolled


def ammo_left(state: State, one: Fighter, name: str) -> int | None:
    return one.sheet.ammo.get(name) if one.sheet.ammo and AMMO.is_on(state) else None


def shoot(play: LondolonPlay, who: Id, name: str) -> None:
    left = ammo_left(play.state, play[who], name)
    if left == 0:
        play.forbid(f"{play[who].name} has no ammunition left for {name}")
    elif left is not None:
        play.emit(AmmoCounted(who, name, left - 1))


def is_ready(state: State, one: Fighter, ability: Ability) -> bool:
    """Whether there is a use left, and ammunition if it cannot do without."""
    needs_ammo = ability.attack is not None and not ability.attack.melee
    return has_enough(one.sheet, ability) and not (needs_ammo and ammo_left(state, one, ability.name) == 0)


def maxima(sheet: LondolonSheet) -> dict[str, int]:
    """Everything that `used` counts, and how many there are of each."""
    slots = sheet.block.spellcasting.slots if sheet.block.spellcasting else ()
    limited = {each.name: each.limit.uses for each in sheet.block.abilities if each.limit and not each.shares}
    return limited | innate_spells(sheet) | {slot_name(level): most for level, most in enumerate(slots, 1)}


def is_for_resting(ability: Ability) -> bool:
    return (ability.does or "").startswith("requires outside a fight")
