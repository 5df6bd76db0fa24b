"""Hippogryph's words of the effects language. Its outcomes are in `outcomes`, since they need the other rules."""

from collections.abc import Sequence

from rules.core import zones
from rules.core.body import ABILITIES
from rules.core.features import query, triggers
from rules.core.features.query import UNCHANGED, Adjustment
from rules.core.features.standard import USUAL_DAMAGE_TYPES, standard_words
from rules.core.text import fold
from rules.hippogryph.state import TRACKS, Fighter, State, Track

# A sheet may list any skill, and a clause can name these.
SKILLS = (
    *("athletics", "burglary", "contacts", "crafts", "deceive", "drive", "empathy", "fight", "investigate", "lore"),
    *("magic", "notice", "physique", "provoke", "rapport", "resources", "ride", "shoot", "stealth", "will"),
)
DEFEND = "defend"

WORDS = standard_words((*TRACKS, *USUAL_DAMAGE_TYPES), (), lambda one: one.sheet.share_left)
WORDS.lists |= {"ABILITY": ABILITIES, "TRACK": TRACKS}

WORDS.subject("attack", "attack rolls")
WORDS.subject(DEFEND, "defence", passive=True)
WORDS.subject("overcome", "rolls to overcome")
WORDS.subject("advantage", "rolls to create an advantage")
WORDS.subject("attacked", "attacks against it", passive=True)
WORDS.subject("damage", "the stress that it deals")

WORDS.kind("distance", ("melee", "ranged"))
WORDS.kind("ability", ABILITIES)
WORDS.kind("skill", SKILLS)

WORDS.moment(triggers.ON_USE, "when used")
WORDS.moment(triggers.AT_ZERO, "as it would be taken out", passive=True)


def trait_kinds(traits: Sequence[str]) -> tuple[str, ...]:
    """Of the attributes and skills that a roll adds."""
    skills = (skill for skill in SKILLS if any(fold(trait).startswith(skill) for trait in traits))
    return (*(fold(trait) for trait in traits if fold(trait) in ABILITIES), *skills)


def attack_kinds(attacker: Fighter, target: Fighter, traits: Sequence[str], track: Track) -> tuple[str, ...]:
    """A physical attack is melee unless it adds Shoot, or comes from another zone."""
    if track == "mental":
        return (track,)
    is_ranged = zones.apart(attacker, target) or any(fold(trait).startswith("shoot") for trait in traits)
    return track, "ranged" if is_ranged else "melee"


def change_to(
    state: State, subject: str, one: Fighter, other: Fighter | None, kinds: Sequence[str], traits: Sequence[str]
) -> Adjustment:
    """To one end of a roll, which adds these attributes and skills."""
    if not query.candidates(WORDS, state, one, subject):
        ours = UNCHANGED
    else:
        ours = query.change_to(WORDS, state, subject, one, other, (*kinds, *trait_kinds(traits)))
    return (
        ours + query.change_to(WORDS, state, "attacked", other, one, kinds) if subject == "attack" and other else ours
    )
