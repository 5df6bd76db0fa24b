"""`damage`, `heal` and `stabilize`."""

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Several
from rules.core.text import listed
from rules.core.verbs import verb
from rules.orlandia.mechanics.damage import Damage, DamageType, hurt, restore, the_dying
from rules.orlandia.mechanics.hp_events import Stabilized
from rules.orlandia.state import DEAD, OrlandiaPlay


@verb("damage", "Deal damage. The type `subdual` knocks out and does not kill.", key="d", on_selection=True)
def damage(
    play: OrlandiaPlay,
    targets: Several,
    amount: Damage,
    type_: DamageType = "",
    *,
    magical: bool = False,
    silvered: bool = False,
) -> None:
    roll = play.roll(amount, purpose="damage")
    kind = " ".join(filter(None, ("magical" * magical, "silvered" * silvered, type_)))
    dealer = play.state.active if play.named is None else play.named
    for who in targets:
        hurt(play, who, max(0, roll.total), kind, roll if roll.faces else None, None if dealer == who else dealer)


@verb("heal", "Restore hit points and stop bleeding, or with `subdual` ease that.", key="h", on_selection=True)
def heal(play: OrlandiaPlay, targets: Several, amount: Damage, *, subdual: bool = False) -> None:
    living = [who for who in targets if play[who].sheet.status != DEAD]
    if not living:
        play.forbid(f"Healing does not raise the dead: {listed(play[who].name for who in targets)}")
    roll = play.roll(amount, purpose="healing")
    for who in living or targets:
        restore(play, who, max(0, roll.total), roll, subdual=subdual)


@verb("stabilize", "Stop a dying hero's bleeding.", aliases=("stabilise",))
def stabilize(play: OrlandiaPlay, targets: Several = ()) -> None:
    """With nobody named, it means the one named before the colon if that one is dying, or else all the dying."""
    dying = [one.id for one in the_dying(play.state)]
    meant = targets or ([play.named] if play.named in dying else dying)
    if not (tended := [who for who in dying if who in meant]):
        raise NotUnderstood(f"Not dying: {listed(play[who].name for who in targets)}" if targets else "Nobody is dying")
    for who in tended:
        play.emit(Stabilized(who))
