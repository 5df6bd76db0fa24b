"""What keeps an attack from being made at its target: a ward that calls for a save, or illusory duplicates."""

from rules.core import effects
from rules.core.dice import D20
from rules.core.encounter import Id
from rules.core.events import Remarked, Tested
from rules.core.features import query
from rules.core.features.query import Case, Occasion
from rules.core.text import plural
from rules.londolon.mechanics import d20, tallies
from rules.londolon.mechanics.spell_words import DUPLICATES, GUARDED
from rules.londolon.mechanics.words import WORDS
from rules.londolon.state import LondolonPlay

# The least roll of a d20 that sends an attack at a duplicate, with one left, two, and three or more.
_DRAWS_THE_ATTACK = (11, 8, 6)
_LOST = "duplicates lost"


def is_warded_off(play: LondolonPlay, who: Id, target: Id) -> bool:
    """The attacker saves against each such ward. On a failure the attack or spell is lost."""
    occasion = Occasion(play.state, play[target], play[who])
    for rule, (ability, dc) in query.granted(WORDS, occasion, GUARDED):
        difficulty = Case(WORDS, rule, occasion).number(dc)
        if d20.roll_saves(play, [who], ability, difficulty, kinds=("magical", "spell"), against=rule.reason)[who]:
            play.emit(Remarked(f"{play[who].name} cannot aim at {play[target].name}: free aims it at another"))
            return True
    return False


def goes_astray(play: LondolonPlay, who: Id, target: Id, throw: d20.D20Roll) -> bool:
    """Whether the attack is made at one of the target's duplicates instead, in which case this makes it."""
    one = play[target]
    occasion = Occasion(play.state, one, play[who])
    for rule, (most,) in query.granted(WORDS, occasion, DUPLICATES)[:1]:
        case = Case(WORDS, rule, occasion)
        if (left := most - tallies.counted(case, _LOST)) < 1:
            return False
        least, face = _DRAWS_THE_ATTACK[:left][-1], play.roll(D20, purpose=rule.reason).total
        goes = f"goes at {'a duplicate' if face >= least else one.name}"
        play.emit(Remarked(f"{rule.reason.capitalize()}: {face} against {least}, so the attack {goes}"))
        if face < least:
            return False
        ac = 10 + one.sheet.modifier("dex")
        roll = throw.make(play, who, ac)
        play.emit(Tested(who, throw.purpose, roll, None, "miss", "", target, attack=True))
        if roll.natural == 20 or (roll.natural != 1 and roll.total >= ac):
            tallies.add_one(play, case, _LOST)
            play.emit(Remarked(f"It hits the duplicate's AC {ac}: {plural(left - 1, 'duplicate')} left"))
            if left == 1 and rule.effect:
                effects.lift_effect(play, target, rule.effect)
        return True
    return False
