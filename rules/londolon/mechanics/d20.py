"""Rolling a d20: bonuses, advantage, checks and saving throws, and what the GM says of a roll."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve, frozen

from rules.core import effects
from rules.core.copying import shared
from rules.core.dice import D20, Bonus, Dice, Roll, parse_dice, sum_of
from rules.core.encounter import OBJECT, Id
from rules.core.events import Event, Tested, Voice
from rules.core.options import ON_OFF, PLAYERS_ROLL, Option
from rules.londolon.mechanics.condition_rules import ADVANTAGE, DISADVANTAGE, HELPED, rules_on
from rules.londolon.statblock import Damage
from rules.londolon.state import Fighter, LondolonPlay, State

_SKILLS_BY_ABILITY = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight of hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
SKILLS = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills}

_D4 = parse_dice("d4")
_BEST_OF_TWO = parse_dice("2d20kh1")
_WORST_OF_TWO = parse_dice("2d20kl1")

# A reason, and ADVANTAGE, DISADVANTAGE or 0.
Lean = tuple[str, int]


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


@frozen
class D20Roll:
    """A d20 roll, ready to be made."""

    purpose: str
    dice: Dice
    bonuses: tuple[Bonus, ...]
    called: int | None = None
    # The reason for each d4 that goes with it, and its sign.
    d4s: tuple[Bonus, ...] = ()

    @property
    def bonus(self) -> int:
        return sum_of(self.bonuses)

    def make(self, play: LondolonPlay, who: Id, against: int | None = None) -> Roll:
        purpose = f"{self.purpose}, {self.d4_words}" if self.d4s else self.purpose
        roll = play.roll(self.dice, who, purpose, self.bonuses, called=self.called, against=against)
        return self.with_d4s(play, roll) if self.d4s else roll

    @property
    def d4_words(self) -> str:
        return ", ".join(f"{'+' if sign > 0 else '-'}d4 {reason}" for reason, sign in self.d4s)

    def with_d4s(self, play: LondolonPlay, roll: Roll) -> Roll:
        """A total that was called out has them in it already."""
        for reason, sign in self.d4s if roll.faces else ():
            more = sign * play.roll(_D4, purpose=reason).total
            roll = Roll(roll.total + more, roll.dice, roll.faces, (*roll.bonuses, (reason, more)))
        return roll

    def with_spells_on(self, one: Fighter) -> "D20Roll":
        """Bless and Bane, for an attack or a save."""
        d4s = {name: rule.d4 for name, rule in rules_on(one) if rule.d4} if one.effects else None
        return evolve(self, d4s=tuple(d4s.items())) if d4s else self


def prepare(purpose: str, bonuses: tuple[Bonus, ...], leans: Sequence[Lean], given: Circumstances) -> D20Roll:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    if given.mod:
        bonuses = (*bonuses, ("mod", given.mod))
    if not (leans or given.adv or given.dis):
        return D20Roll(purpose, D20, bonuses, given.total)
    leans = [*leans, ("", ADVANTAGE * given.adv), ("", DISADVANTAGE * given.dis)]
    ways = {way for _, way in leans if way}
    if len(ways) != 1:
        return D20Roll(purpose, D20, bonuses, given.total)
    word, dice = ("advantage", _BEST_OF_TWO) if ADVANTAGE in ways else ("disadvantage", _WORST_OF_TWO)
    reasons = ", ".join(dict.fromkeys(reason for reason, way in leans if way and reason))
    return D20Roll(f"{purpose} with {word}" + (f" ({reasons})" if reasons else ""), dice, bonuses, given.total)


@shared
def plain_throw(purpose: str, bonus: Bonus) -> D20Roll:
    return prepare(purpose, (bonus,), (), PLAIN)


def make_all(play: LondolonPlay, purpose: str, throws: Mapping[Id, D20Roll], against: int | None) -> dict[Id, Roll]:
    """Roll in the order given. Heroes who roll for real are asked in one prompt."""
    together = {}
    if PLAYERS_ROLL.is_on(play.state) and not play.dice.has_typed():
        together = {who: each.bonuses for who, each in throws.items() if play[who].hero and each.called is None}
        together = {who: bonuses for who, bonuses in together.items() if throws[who].dice == D20}
    rolls = {}
    if len(together) > 1:
        extras = [f"{play[who].name} {throws[who].d4_words}" for who in together if throws[who].d4s]
        asked = play.roll_each(D20, ", ".join((purpose, *extras)), together)
        rolls = {who: throws[who].with_d4s(play, roll) for who, roll in asked.items()}
    return {who: rolls.get(who) or each.make(play, who, against) for who, each in throws.items()}


def check_throw(
    one: Fighter, ability: str, skill: str = "", given: Circumstances = PLAIN, *, proficient: bool = False
) -> D20Roll:
    sheet = one.sheet
    bonuses: tuple[Bonus, ...] = ((ability.title(), sheet.modifier(ability)),)
    if skill in sheet.block.skills:
        # A printed total includes the skill's usual ability, which this check may not be using.
        bonuses += ((skill.title(), sheet.block.skills[skill] - sheet.modifier(SKILLS.get(skill, ability))),)
    elif proficient or skill in sheet.trained_skills:
        bonuses += ((skill.title() or "proficiency", sheet.block.proficiency),)
    purpose = f"{ability.title()} ({skill.title()})" if skill else f"{ability.title()} check"
    return prepare(purpose, bonuses, [(name, rule.checks) for name, rule in rules_on(one)], given)


def best_skill(one: Fighter, skills: Iterable[str], given: Circumstances = PLAIN) -> D20Roll:
    return max((check_throw(one, SKILLS[skill], skill, given) for skill in skills), key=lambda throw: throw.bonus)


def roll_check(play: LondolonPlay, who: Id, throw: D20Roll, dc: int | None) -> Roll:
    """Make an ability check, which uses up any Help. With no DC there is nothing to fail against."""
    roll = throw.make(play, who, dc)
    if dc is None:
        play.emit(CheckRolled(who, throw.purpose, roll))
        play.result = {"outcome": None, "total": roll.total, "against": None}
    else:
        play.emit(Tested(who, throw.purpose, roll, dc, verdict(roll.total >= dc), "DC"))
    effects.lift(play, who, HELPED)
    return roll


def verdict(succeeded: bool) -> str:
    return "success" if succeeded else "failure"


def save_bonuses(one: Fighter, ability: str) -> tuple[Bonus, ...]:
    sheet = one.sheet
    if ability in sheet.block.saves:
        return ((f"{ability.title()} save", sheet.block.saves[ability]),)
    trained = (("proficiency", sheet.block.proficiency),) if ability in sheet.trained_saves else ()
    return ((ability.title(), sheet.modifier(ability)), *trained)


def save_throw(one: Fighter, ability: str, purpose: str, given: Circumstances, *, magical: bool = False) -> D20Roll:
    held = rules_on(one)
    leans = [(name, rule.saves) for name, rule in held]
    if ability == "dex":
        leans += [(name, rule.dex_saves) for name, rule in held]
    if magical and one.sheet.ability("Magic Resistance"):
        leans.append(("magic resistance", ADVANTAGE))
    return prepare(purpose, save_bonuses(one, ability), leans, given).with_spells_on(one)


def _cannot_save(one: Fighter, ability: str) -> str:
    if ability not in ("str", "dex"):
        return ""
    return OBJECT if one.side == OBJECT else next((name for name, rule in rules_on(one) if rule.fails_body_saves), "")


def roll_saves(
    play: LondolonPlay,
    savers: Sequence[Id],
    ability: str,
    dc: int,
    given: Circumstances = PLAIN,
    *,
    magical: bool = False,
    against: str = "",
) -> dict[Id, bool]:
    """Whether each succeeds. One who fails automatically rolls no die."""
    purpose = f"{ability.title()} save" + (f" against {against}" if against else "")
    doomed = {who: _cannot_save(play[who], ability) for who in savers}
    throws = {who: save_throw(play[who], ability, purpose, given, magical=magical) for who in savers if not doomed[who]}
    rolls = make_all(play, purpose, throws, dc)
    saved = {who: who in rolls and rolls[who].total >= dc for who in savers}
    for who in savers:
        tried = throws[who].purpose if who in throws else f"{purpose} with no roll ({doomed[who]})"
        play.emit(Tested(who, tried, rolls.get(who, Roll(0)), dc, verdict(saved[who]), "DC"))
    return saved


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
    # Damage wakes those whom it puts to sleep.
    lulls: bool = False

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
