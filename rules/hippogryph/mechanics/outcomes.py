"""What a trigger can do in Hippogryph, where damage is stress."""

from collections.abc import Sequence

from rules.core.dice import D20
from rules.core.events import Tested
from rules.core.features import harm, rolls, standard
from rules.core.features.clauses import Amount, Phrase
from rules.core.features.triggers import Firing
from rules.hippogryph.mechanics import damage, words
from rules.hippogryph.mechanics.skills import bonuses
from rules.hippogryph.mechanics.words import DEFEND, WORDS
from rules.hippogryph.state import Hit, Track

_OF_THE_MIND = ("mental", "psychic", "int", "wis", "cha")

WORDS.outcome(*standard.TEMP)(harm.bolster)


def _track(word: str | None) -> Track:
    return "mental" if word in _OF_THE_MIND else "physical"


@WORDS.outcome("take AMOUNT [TYPE] [stress]", "takes {0} [{1} ]stress")
def take(firing: Firing, amount: Amount, damage_type: str | None, _: bool = False) -> None:
    if not firing.one.sheet.finished:
        hit = Hit(firing.subject, standard.amount_rolled(firing, amount), _track(damage_type), firing.cause)
        damage.land(firing.play, hit, boxes_first=True, damage_type=damage_type or "")


@WORDS.outcome("heal AMOUNT [TRACK] [stress]", "clears {0} [{1} ]stress")
def heal(firing: Firing, amount: Amount, track: Track | None, _: bool) -> None:
    """With no track named it clears physical stress, unless what set it off was mental."""
    sheet = firing.one.sheet
    if not sheet.finished:
        track = track or ("mental" if "mental" in firing.occasion.kinds else "physical")
        marked = max(0, sheet.boxes(track).marked - standard.amount_rolled(firing, amount))
        firing.play.emit(damage.StressSet(firing.subject, track, marked))


@WORDS.outcome(*standard.SAVE)
def save(firing: Firing, ability: str, dc: Amount, failure: Sequence[Phrase], success: Sequence[Phrase] | None) -> None:
    """A defence with that attribute, which is settled at once."""
    play, one, against = firing.play, firing.one, firing.number(dc)
    if one.sheet.finished:
        return
    change, purpose = (
        words.change_to(play.state, DEFEND, one, None, (_track(ability),), (ability,)),
        f"{ability.title()} save",
    )
    roll = rolls.roll(play, D20, one.id, purpose, bonuses(one.sheet, (ability,)), change, against=against)
    saved = roll.total >= against
    play.emit(Tested(one.id, purpose, roll, against, "success" if saved else "failure", "difficulty"))
    firing.carry_out((success or ()) if saved else failure)
