"""Outcomes that give more than a turn's usual actions and attacks."""

from rules.core.events import Remarked
from rules.core.features.clauses import Who
from rules.core.features.triggers import Firing
from rules.core.text import plural
from rules.londolon.mechanics import attack, attack_damage, budget
from rules.londolon.mechanics.d20 import USUAL, AttackOptions
from rules.londolon.mechanics.hero_words import ability_called
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Ability
from rules.londolon.state import Fighter


def _weapon(one: Fighter, *, ranged: bool = False) -> Ability:
    fitting = (a for a in one.sheet.listed_attacks if a.attack and (a.attack.ranged if ranged else a.attack.melee))
    return next(fitting, attack_damage.UNLISTED)


@WORDS.outcome("gain an action", "gains another action this turn")
def gain_action(firing: Firing) -> None:
    budget.record(firing.play, firing.subject, spare=firing.one.sheet.spent.spare + 1)


@WORDS.outcome("gain N attacks [with NAME]", "gains {0} more attacks this turn[ with {1}]")
@WORDS.outcome("gain N attack [with NAME]", "gains {0} more attack this turn[ with {1}]")
def gain_attacks(firing: Firing, count: int, name: str | None) -> None:
    """They are made at once on any who were named, one each and the last taking the rest."""
    play, one, other = firing.play, firing.one, firing.occasion.other
    weapon = ability_called(one, name) if name else None
    weapon = weapon if weapon and weapon.attack else None
    named = play.command.arguments.get("targets", ()) if other and firing.rule.clause.key == "on use" else ()
    if not named:
        budget.record(play, one.id, owed=(*one.sheet.spent.owed, *[weapon.name if weapon else ""] * count))
        play.emit(Remarked(f"{one.name} has {plural(count, 'more attack')}"))
    elif other and other.id == named[0]:
        for made, target in enumerate((*named, *named[-1:] * count)[:count]):
            if made and play[target].sheet.finished:
                budget.record(play, one.id, owed=(*play[one.id].sheet.spent.owed, weapon.name if weapon else ""))
            else:
                attack.strike(play, one.id, weapon or _weapon(one), target, USUAL)


@WORDS.outcome("strike WHO [at range]", "makes one attack on {0}[ at range{1}]")
def strike(firing: Firing, whom: Who, ranged: bool) -> None:
    if (target := firing.who(whom.role)) and not target.sheet.finished:
        options = AttackOptions(ranged=True) if ranged else USUAL
        attack.strike(firing.play, firing.subject, _weapon(firing.one, ranged=ranged), target.id, options)
