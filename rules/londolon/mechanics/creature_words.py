"""The words `transform` and `summon`, and choosing the creature that `form=` names within their limits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Annotated

from attrs import frozen

from rules.core.body import SIZES
from rules.core.encounter import Creature, Effect
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.features import standard
from rules.core.features.clauses import Amount, Duration, Nested
from rules.core.features.triggers import Firing
from rules.core.language.completion import ranked
from rules.core.language.kinds import Kind, Scope, read_name
from rules.core.library.creature_store import Listing
from rules.core.text import did_you_mean, either, fold, shorten
from rules.londolon import data
from rules.londolon.heroes.career import level_of
from rules.londolon.mechanics import amounts, condition_rules, conditions, forms, hit_record, summons
from rules.londolon.mechanics.trait_words import IMMUTABLE, SHAPECHANGER
from rules.londolon.mechanics.words import WORDS
from rules.londolon.state import Fighter, Hit, LondolonSheet

OWN = "its own"
WORDS.lists |= {
    "RATING": (OWN, "0", "1/8", "1/4", "1/2", *map(str, range(1, 31))),
    "SPEED": ("fly", "swim"),
    "KEPT": forms.KEPT,
}
# Of the weakest, this many come in place of one of the strongest.
_MOST_FOR_ONE = 8
_COUNTED = re.compile(r"(\d{1,3}) (.+)")


def _rating(text: str) -> Fraction | None:
    with suppress(ValueError, ZeroDivisionError):
        return Fraction(text)
    return None


@frozen
class Limits:
    """Which creatures will do. An empty limit is none."""

    types: Sequence[str] = ()
    rating: Fraction | None = None
    size: str = ""
    without: Sequence[str] = ()

    def may_admit(self, listing: Listing) -> bool:
        """As far as can be told without reading its sheet."""
        rating = _rating(listing.level)
        is_in_rating = self.rating is None or (rating is not None and rating <= self.rating)
        return is_in_rating and not listing.hero and (not self.types or listing.type in self.types)

    def objection(self, name: str, sheet: LondolonSheet) -> str:
        block, rating = sheet.block, _rating(sheet.block.challenge)
        if self.types and block.type and block.type not in self.types:
            return f"{name} is of type {block.type}, and it must be {either(self.types)}"
        if self.rating is not None and rating is not None and rating > self.rating:
            return f"{name} has CR {rating}, and the most is {self.rating}"
        if self.size and SIZES.index(sheet.size) > SIZES.index(self.size):
            return f"{name} is {sheet.size}, and the most is {self.size}"
        barred = [speed for speed in self.without if speed in block.speeds]
        return f"{name} has a {barred[0]} speed, which is not allowed yet" if barred else ""


def _animated(name: str) -> Creature | None:
    from rules.londolon.reader.abilities import Entry
    from rules.londolon.reader.statblock import Draft, read_creature

    if (table := data.load("objects").get(name := name.title())) is None:
        return None
    slam = Entry("Slam", f"Melee Weapon Attack: {table['slam']} bludgeoning damage.")
    scores = [str(score) for score in (table["str"], table["dex"], 10, 3, 3, 1)]
    kind, ac, hp = f"{name.split()[0]} construct", str(table["ac"]), str(table["hp"])
    return read_creature(Draft(name=name, kind=kind, ac=ac, hp=hp, speed="30 ft.", scores=scores, entries=[slam]))


def _creature(scope: Scope, name: str) -> Creature | None:
    return scope.store.creature(name) or scope.system.bestiary().creature(name) or _animated(name)


def _sheet(creature: Creature) -> LondolonSheet:
    assert isinstance(creature.sheet, LondolonSheet)
    return creature.sheet


def _listings(scope: Scope) -> list[Listing]:
    """The strongest first."""
    listing = scope.system.sheet_format().listing
    every = (*scope.store.listings(listing), *scope.system.bestiary().listings(listing))
    return sorted((each for each in every if not each.hero), key=lambda each: -(_rating(each.level) or 0))


def allowed(scope: Scope, limits: Limits, typed: str = "") -> Iterator[Creature]:
    """The creatures within the limits that fit what is typed, the strongest first."""
    names = dict.fromkeys(each.name for each in _listings(scope) if limits.may_admit(each))
    for name in ranked(typed, names):
        if (creature := _creature(scope, name)) and not limits.objection(name, _sheet(creature)):
            yield creature


def _form_names(scope: Scope) -> list[str]:
    """Beasts first, since most forms are, and of those the strongest that the actor's level could allow."""
    level = (scope.actor is not None and level_of(forms.own_sheet(scope.state[scope.actor].sheet))) or 30
    listings = sorted(_listings(scope), key=lambda each: (each.type != "beast", (_rating(each.level) or 0) > level))
    return [*(each.name for each in listings), *data.load("objects")]


FormName = Annotated[str, Kind("NAME", read_name, _form_names)]


def _wanted(firing: Firing, offered: Iterable[str]) -> str:
    """What `form=` gave, or else the table's answer. The autopilot takes the first that is `offered`."""
    play, user = firing.play, firing.owner
    if given := play.command.arguments.get("form"):
        return str(given)
    first = list(islice(offered, 3))
    if user.id in play.piloted:
        return first[0] if first else ""
    prompt, hint = f"{firing.rule.name}: which creature?", f"the start of a name, such as {either(first)}"
    return (play.answers and play.answers.to(f"{user.name}: form", prompt, hint, ())) or ""


def _only(typed: str, names: Sequence[str], known: Iterable[str]) -> str:
    if not names:
        raise NotUnderstood(f'No creature that will do is called "{shorten(typed)}"{did_you_mean(typed, known)}')
    if len(names) > 1 and fold(names[0]) != fold(typed):
        raise NotUnderstood(f'"{shorten(typed)}" could be {either(names[:6])}')
    return names[0]


def _choose(firing: Firing, limits: Limits) -> Creature | None:
    """A whole name may be of any creature, and is refused by the limit that it breaks. Part of one must fit them."""
    scope = firing.play.scope()
    if not (typed := _wanted(firing, (each.name for each in allowed(scope, limits)))):
        return None
    if creature := _creature(scope, typed):
        if why := limits.objection(creature.name, _sheet(creature)):
            firing.play.forbid(why)
        return creature
    fitting = {each.name: each for each in allowed(scope, limits, typed)}
    return fitting[_only(typed, list(fitting), (each.name for each in _listings(scope) if limits.may_admit(each)))]


def _by_hand(firing: Firing) -> None:
    firing.play.emit(Remarked(f"{firing.rule.name}, by hand: form=NAME would bring the creature's numbers"))


def _most(rating: str | None, one: Fighter) -> Fraction | None:
    if rating != OWN:
        return Fraction(rating) if rating else None
    own = forms.own_sheet(one.sheet)
    printed = None if one.hero else _rating(own.block.challenge)
    return _rating(str(level_of(own))) if printed is None else printed


def _hold(firing: Firing, duration: Duration | None, rules: Nested | None) -> Effect:
    """It hangs on its user's concentration, if that is on the spell whose rule this is."""
    user, name, maker = firing.owner, firing.rule.name, firing.rule.effect
    tie = conditions.ON_CONCENTRATION if condition_rules.concentration(user) == name else ""
    expiry, does = standard.expiry_of(firing, duration), rules.text if rules else ""
    return Effect(name.lower(), expiry, user.id, tie=tie, does=does, spell=maker.spell if maker else None)


@WORDS.outcome(
    "transform [into CREATURE…] [up to cr RATING] [SIZE or smaller] [without SPEED…] "
    "[keeping KEPT…] [DURATION] [RULES]",
    "takes another form[: {0}][ up to CR {1}][, {2} or smaller][, with no {3} speed][, keeping its {4}][ {5}][ {6}]",
)
def transform(
    firing: Firing,
    types: Sequence[str] | None,
    rating: str | None,
    size: str | None,
    without: Sequence[str] | None,
    kept: Sequence[str] | None,
    duration: Duration | None,
    rules: Nested | None,
) -> None:
    play, one, hold = firing.play, firing.one, _hold(firing, duration, rules)
    why = condition_rules.grant_on(one, IMMUTABLE) or (one.sheet.status != "up" and one.sheet.status)
    if why and not play.command.force:
        play.emit(Remarked(f"{firing.rule.name} does nothing to {one.name}: {why}"))
        return
    creature = _choose(firing, Limits(types or (), _most(rating, one), size or "", without or ()))
    with hit_record.recorded(play, Hit(target=one.id, source=firing.cause, cause=firing.occasion.cause)):
        if creature:
            forms.assume(play, one.id, creature, hold, kept or ())
        else:
            conditions.inflict(play, one.id, hold)
            _by_hand(firing)


@WORDS.outcome("change back", "leaves the form that it has taken")
def change_back(firing: Firing) -> None:
    forms.drop(firing.play, firing.subject)


WORDS.fact("WHO transformed", "{0} has taken another form")(lambda case, one: one.sheet.form is not None)
WORDS.fact("WHO shapechanger", "{0} is a shapechanger")(
    lambda case, one: bool(condition_rules.grant_on(one, SHAPECHANGER))
)


@WORDS.outcome(
    "summon AMOUNT [CREATURE…] [up to cr RATING] [or more of less] [DURATION]",
    "summons {0}[ {1}][ up to CR {2}][, or twice as many for each halving of that{3}][ {4}]",
)
def summon(
    firing: Firing,
    amount: Amount,
    types: Sequence[str] | None,
    rating: str | None,
    doubles: bool,
    duration: Duration | None,
) -> None:
    most = _most(rating, firing.owner)
    if (creature := _choose(firing, Limits(types or (), most))) is None:
        _by_hand(firing)
        return
    own, times = _rating(_sheet(creature).block.challenge), 1
    while doubles and most and own is not None and times < _MOST_FOR_ONE and own * times * 2 <= most:
        times *= 2
    count = amounts.roll_amount(firing.play, None, firing.dice(amount), "number summoned") * times
    _bring(firing, creature, count, duration)


@WORDS.outcome("summon [DURATION] either TEXT", "summons[ {0}] either {1}")
def summon_either(firing: Firing, duration: Duration | None, text: str) -> None:
    """The text is as in `3 giant spider or 5 giant wasp`."""
    counts = {fold(found[2]): int(found[1]) for part in text.split(" or ") if (found := _COUNTED.fullmatch(part))}
    if not (typed := _wanted(firing, counts)):
        _by_hand(firing)
        return
    if not (fitting := ranked(typed, counts)):
        raise NotUnderstood(f'{firing.rule.name} brings {either(counts)}, and not "{shorten(typed)}"')
    if (creature := _creature(firing.play.scope(), name := _only(typed, fitting, counts))) is None:
        raise NotUnderstood(f'The library has no "{name}"')
    _bring(firing, creature, counts[name], duration)


def _bring(firing: Firing, creature: Creature, count: int, duration: Duration | None) -> None:
    if count:
        summons.summon(firing.play, firing.owner.id, creature, count, _hold(firing, duration, None))
