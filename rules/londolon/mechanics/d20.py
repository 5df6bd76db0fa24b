"""Rolling a d20: bonuses, advantage, checks and saving throws, and what the GM says of a roll."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from rules.core.copying import changed, shared
from rules.core.dice import D20, Bonus, Dice, Roll, sum_of
from rules.core.encounter import OBJECT, Id
from rules.core.events import Event, Tested, Voice
from rules.core.features import rolls
from rules.core.features.query import ADVANTAGE, DISADVANTAGE, UNCHANGED, Adjustment, Rule
from rules.core.options import ON_OFF, PLAYERS_ROLL, Option
from rules.londolon.mechanics.condition_rules import adjustment, has_rules
from rules.londolon.mechanics.hero_words import PROFICIENT, WHEN_FAILING_CHECK
from rules.londolon.statblock import SKILLS, Damage
from rules.londolon.state import Fighter, Hit, HitResult, LondolonPlay, Shortfall, State

# What an automatic failure falls short by.
_HOPELESS = 99


@frozen
class CheckRolled(Event):
    """A check with no number to meet yet, such as Stealth."""

    tag = "check-rolled"
    who: Id
    purpose: str
    roll: Roll

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)}, {self.purpose}: {self.roll}"

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if voice.is_open(self.who) else ""


@frozen
class Circumstances:
    """What the GM says of one roll. A `total` was called out, and stands in for dice and modifiers."""

    adv: bool = False
    dis: bool = False
    mod: int = 0
    total: int | None = None


PLAIN = Circumstances()


@frozen(slots=False)
class D20Roll:
    """A d20 roll, ready to be made."""

    purpose: str
    dice: Dice
    bonuses: tuple[Bonus, ...]
    called: int | None = None
    change: Adjustment = UNCHANGED

    @property
    def bonus(self) -> int:
        return sum_of(self.bonuses)

    def make(self, play: LondolonPlay, who: Id, against: int | None = None) -> Roll:
        if self.change is UNCHANGED:
            return play.roll(self.dice, who, self.purpose, self.bonuses, called=self.called, against=against)
        purpose = rolls.with_reminder(self.purpose, self.change)
        roll = play.roll(self.dice, who, purpose, self.bonuses, called=self.called, against=against)
        return rolls.finish(play, roll, self.change)


def prepare(purpose: str, bonuses: tuple[Bonus, ...], change: Adjustment, given: Circumstances) -> D20Roll:
    if given.adv or given.dis:
        change += Adjustment(leans=(("", ADVANTAGE),) * given.adv + (("", DISADVANTAGE),) * given.dis)
    bonuses = (*bonuses, *change.bonuses, *((("mod", given.mod),) if given.mod else ()))
    return D20Roll(*rolls.with_lean(purpose, change), bonuses, given.total, change)


@shared
def plain_throw(purpose: str, bonus: Bonus) -> D20Roll:
    return prepare(purpose, (bonus,), UNCHANGED, PLAIN)


def make_all(play: LondolonPlay, purpose: str, throws: Mapping[Id, D20Roll], against: int | None) -> dict[Id, Roll]:
    """Roll in the order given. Heroes who roll for real are asked in one prompt."""
    together = {}
    if PLAYERS_ROLL.is_on(play.state) and not play.dice.has_typed():
        together = {who: each.bonuses for who, each in throws.items() if play[who].hero and each.called is None}
    made = {}
    if len(together) > 1:
        extras = [f"{play[who].name} {each}" for who in together for each in throws[who].change.added]
        dcs = {} if against is None else dict.fromkeys(together, against)
        dice = {who: throws[who].dice for who in together}
        asked = play.roll_each(D20, ", ".join((purpose, *extras)), together, dcs, dice)
        made = {who: rolls.finish(play, roll, throws[who].change) for who, roll in asked.items()}
    return {who: made.get(who) or each.make(play, who, against) for who, each in throws.items()}


def check_throw(
    state: State, one: Fighter, ability: str, skill: str = "", given: Circumstances = PLAIN, *, proficient: bool = False
) -> D20Roll:
    sheet = one.sheet
    bonuses: tuple[Bonus, ...] = ((ability.title(), sheet.modifier(ability)),)
    if skill in sheet.block.skills:
        # A printed total includes the skill's usual ability, which this check may not be using.
        bonuses += ((skill.title(), sheet.block.skills[skill] - sheet.modifier(SKILLS.get(skill, ability))),)
    elif proficient or skill in sheet.trained_skills:
        bonuses += ((skill.title() or "proficiency", sheet.block.proficiency),)
    purpose = f"{ability.title()} ({skill.title()})" if skill else f"{ability.title()} check"
    kinds = (ability, skill, *(PROFICIENT,) * (len(bonuses) > 1))
    return prepare(purpose, bonuses, adjustment(state, one, "checks", None, kinds), given)


def best_skill(state: State, one: Fighter, skills: Iterable[str], given: Circumstances = PLAIN) -> D20Roll:
    return max(
        (check_throw(state, one, SKILLS[skill], skill, given) for skill in skills), key=lambda throw: throw.bonus
    )


def roll_check(play: LondolonPlay, who: Id, throw: D20Roll, dc: int | None) -> Roll:
    """Make an ability check. With no DC there is nothing to fail against."""
    roll = throw.make(play, who, dc)
    if dc is None:
        play.emit(CheckRolled(who, throw.purpose, roll))
        play.result = {"outcome": None, "total": roll.total, "against": None}
    else:
        play.emit(Tested(who, throw.purpose, roll, dc, verdict(roll.total >= dc), "DC"))
        if roll.total < dc and has_rules(play.state, play[who], WHEN_FAILING_CHECK):
            keep_shortfall(play, Hit(target=who, shortfall=Shortfall(purpose=throw.purpose, roll=roll, against=dc)))
    return roll


@frozen
class FellShort(Event):
    """A failed check or a miss joins the hits that can still be answered."""

    tag = "fell-short"
    blow: Hit

    def apply(self, state: State) -> State:
        blows, turn = (*state.scene.blows, self.blow), (state.round, state.active)
        return state.with_scene(blows=blows, struck_on=turn, last_serial=self.blow.serial)


def keep_shortfall(play: LondolonPlay, hit: Hit) -> None:
    if play.witnessed:
        vitals = play[hit.target].sheet.vitals
        play.emit(FellShort(changed(hit, serial=play.state.scene.last_serial + 1, outcome=HitResult(vitals, vitals))))


def last_save(events: Sequence[Event], who: Id) -> tuple[str, int] | None:
    """The ability and DC of its latest save among these events."""
    for event in reversed(events):
        if isinstance(event, Tested) and event.who == who and event.purpose[3:8] == " save" and event.against:
            return event.purpose[:3].lower(), event.against
    return None


def verdict(succeeded: bool) -> str:
    return "success" if succeeded else "failure"


def save_bonuses(one: Fighter, ability: str) -> tuple[Bonus, ...]:
    sheet = one.sheet
    if ability in sheet.block.saves:
        return ((f"{ability.title()} save", sheet.block.saves[ability]),)
    trained = (("proficiency", sheet.block.proficiency),) if ability in sheet.trained_saves else ()
    return ((ability.title(), sheet.modifier(ability)), *trained)


def save_kinds(threats: Iterable[str], *, magical: bool = False) -> tuple[str, ...]:
    """What a save is against: conditions and types of damage."""
    return (*(f"against {each}" for each in threats), *("magical",) * magical)


def save_throw(
    state: State,
    one: Fighter,
    ability: str,
    purpose: str,
    given: Circumstances = PLAIN,
    kinds: Sequence[str] = (),
    source: Id | None = None,
) -> D20Roll:
    change = adjustment(state, one, "saves", None if source is None else state[source], (ability, *kinds))
    if one.side == OBJECT and ability in ("str", "dex"):
        change = Adjustment(fails=OBJECT)
    return prepare(purpose, save_bonuses(one, ability), change, given)


def roll_saves(
    play: LondolonPlay,
    savers: Sequence[Id],
    ability: str,
    dc: int,
    given: Circumstances = PLAIN,
    *,
    kinds: Sequence[str] = (),
    source: Id | None = None,
    against: str = "",
) -> dict[Id, int]:
    """By how much each falls short, which is 0 for a success. One who fails automatically rolls no die."""
    purpose = f"{ability.title()} save" + (f" against {against}" if against else "")
    throws = {who: save_throw(play.state, play[who], ability, purpose, given, kinds, source) for who in savers}
    made = make_all(play, purpose, {who: throw for who, throw in throws.items() if not throw.change.fails}, dc)
    short_by = {who: max(0, dc - made[who].total) if who in made else _HOPELESS for who in savers}
    for who, throw in throws.items():
        tried = throw.purpose if who in made else f"{purpose} with no roll ({throw.change.fails})"
        play.emit(Tested(who, tried, made.get(who, Roll(0)), dc, verdict(not short_by[who]), "DC"))
    return short_by


AVERAGE = Option("average", "off", ON_OFF, "Monsters always deal their printed average damage.")


@frozen(kw_only=True)
class AttackOptions:
    # For the attack roll, or for the saves if there is no attack.
    roll: Circumstances = PLAIN
    # What a player called out, in place of the listed damage.
    damage: Dice | None = None
    damage_type: str = ""
    # Dealt as well on a hit, as with Sneak Attack. With no type, it is of the weapon's.
    extra: tuple[Damage, ...] = ()
    critical: bool = False
    average: bool = False
    ranged: bool = False
    # Which of an attack's alternative damages to deal.
    alternative: str = ""
    qualities: tuple[str, ...] = ()
    # Its conditions hang on the user's concentration.
    sustained: bool = False
    # The rules of the attack, ability or spell itself, and what kind of thing it is.
    rules: tuple[Rule, ...] = ()
    kinds: tuple[str, ...] = ()

    def takes_average(self, state: State, user: Fighter | None) -> bool:
        if self.damage is not None:
            return False
        return self.average or (user is not None and not user.hero and AVERAGE.is_on(state))

    def called_damage(self, listed: Sequence[Damage]) -> Damage | None:
        """What was called out in place of the `listed` damage, whose type it takes unless it was given one."""
        if self.damage is None:
            return None
        return Damage(self.damage, self.damage_type or (listed[0].type if listed else ""))


USUAL = AttackOptions()
