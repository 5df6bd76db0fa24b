"""What the systems' `SoloRules` are built from."""

from collections.abc import Iterable, Sequence

from rules.core.body import B
from rules.core.copying import changed
from rules.core.encounter import C, Id
from rules.core.language.names import reference
from rules.core.language.parser import parse
from rules.core.play import AnyPlay, Play
from rules.core.solo_rules import SoloRules

_D6_MEAN = 3.5


def give(play: AnyPlay, command: str) -> None:
    """Decide a command as part of the one under way."""
    play.do(parse(command, play.scope()))


def tags(play: AnyPlay, members: Iterable[Id]) -> str:
    return ",".join(reference(play.state, play[who]) for who in members)


class HitPointRules(SoloRules[B, C]):
    """For a system with hit points and armour class, and the verbs `damage` and `heal`."""

    damage_types: Sequence[str] = ()

    def toughened(self, sheet: B, factor: float) -> B:
        hp = max(1, round((sheet.max_hp or 1) * factor))
        return changed(sheet, hp=hp, max_hp=hp)

    def hurt(self, play: Play[B, C], targets: Sequence[Id], amount: int, kind: str = "") -> None:
        dice = f"{round(amount / _D6_MEAN)}d6" if amount >= _D6_MEAN else f"1d{2 * amount}"
        give(play, f"damage {tags(play, targets)} {dice} {kind if kind in self.damage_types else ''}")

    def snare(self, play: Play[B, C], targets: Sequence[Id]) -> None:
        give(play, f"condition {tags(play, targets)} restrained 2")

    def mend(self, play: Play[B, C], who: Id, amount: int) -> None:
        give(play, f"heal {tags(play, [who])} {amount}")

    def revive(self, play: Play[B, C], who: Id) -> None:
        self.mend(play, who, max(1, 1 - (play[who].sheet.hp or 0)))

    def improved(self, sheet: B, gear: str) -> B:
        return changed(sheet, ac=(sheet.ac or 0) + 1) if gear == "armour" else sheet
