"""Many attackers in one command: whom each one strikes, and what it all came to."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from rules.core.encounter import Id, in_tag_order
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Tested, Voice
from rules.core.text import either, listed, plural
from rules.core.views import Tone
from rules.orlandia.contact import foes_in_melee
from rules.orlandia.harm import fell_just_now
from rules.orlandia.scene import FightPlay, standing_foes
from rules.orlandia.sheet import DEAD, UP
from rules.orlandia.vitals import Hurt


@frozen
class VolleyTallied(Event):
    """The sum of a group's attacks, whose own lines would scroll out of the log."""

    tag = "volley-tallied"
    attacks: int
    hits: int
    damage: tuple[tuple[Id, int], ...] = ()

    def tell(self, voice: Voice) -> str:
        harm = listed(self._harm_to(who, amount, voice) for who, amount in self.damage)
        return f"{plural(self.attacks, 'attack')}, {plural(self.hits, 'hit')}{harm and ': '}{harm}"

    def _harm_to(self, who: Id, amount: int, voice: Voice) -> str:
        status = voice.after[who].sheet.status
        return f"{voice.name(who)} takes {amount}" + ("" if status == UP else f" ({status})")

    def tone(self) -> Tone:
        return "strong"


def tally(play: FightPlay) -> None:
    """Sum up once the last of several actors is done."""
    actors = play.command.actors
    if len(actors) < 2 or play.named != actors[-1]:
        return
    outcomes = [event.outcome for event in play.events if isinstance(event, Tested) and event.attack]
    damage: Counter[Id] = Counter()
    for event in play.events:
        if isinstance(event, Hurt):
            damage[event.who] += event.amount
    if len(outcomes) > 1:
        play.emit(VolleyTallied(len(outcomes), outcomes.count("hit"), tuple(damage.items())))


def obvious_targets(play: FightPlay) -> tuple[Id, ...]:
    """Whom an attack that names nobody is for: the foe in melee, or for one of a group any foe who is up."""
    actor, state = play.actor, play.state
    near = foes_in_melee(state, actor)
    if len(play.command.actors) > 1:
        foes = near or in_tag_order([foe for foe in standing_foes(state, actor) if foe.seen])
        return tuple(foe.id for foe in foes)
    if len(near) == 1:
        play.emit(Remarked(f"{actor.name} keeps to {near[0].name}"))
        return (near[0].id,)
    whom = either(f"{foe.name} ({foe.tag})" for foe in near) or f"{actor.name} is not in melee with anyone"
    raise NotUnderstood(f"WHO is missing: {whom}")


def nobody_left(play: FightPlay, targets: Sequence[Id]) -> bool:
    """Whether those who went earlier in this command have brought down the last of its targets."""
    all_down = all(play[who].sheet.status != UP for who in targets)
    return all_down and (not targets or any(fell_just_now(play, who) for who in targets))


def dealt_target(play: FightPlay, targets: Sequence[Id], seat: int) -> Id:
    """Strikes go round the targets in turn, passing over those who are down."""
    if len(targets) == 1:
        return targets[0]
    standing = [who for who in targets if play[who].sheet.status == UP]
    open_to_attack = standing or [who for who in targets if play[who].sheet.status != DEAD] or targets
    return open_to_attack[seat % len(open_to_attack)]
