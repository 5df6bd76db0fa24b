"""How the autopilot plays Basic: its hardest-hitting attack, on the weakest foe or, for a brute, the strongest."""

from collections.abc import Sequence

from rules.basic.state import BasicSheet, Fighter, Scene, State
from rules.core.autopilot.tactics import Move, Tactics
from rules.core.encounter import BRUTE
from rules.core.verbs import Command


class BasicTactics(Tactics[BasicSheet, Scene]):
    def choose(self, state: State, one: Fighter, commands: Sequence[Command]) -> Move:
        attacks = [each for each in commands if "with_" in each.arguments]
        if not attacks:
            return Move(commands[0])
        best = max(one.sheet.attacks, key=lambda each: (each.damage.mean, each.bonus))
        aimed = [each for each in attacks if each.arguments["with_"] == best.name] or attacks
        pick, which = (max, "strongest") if one.tactic == BRUTE else (min, "weakest")
        command = pick(aimed, key=lambda each: state[each.arguments["target"]].sheet.hp or 0)
        return Move(command, f"goes for the {which}" if len(aimed) > 1 else "")

    def example(self, key: str) -> str:
        return '"Sword +4 1d8+2"' if key == "attack" else super().example(key)

    def missing(self, one: Fighter) -> Sequence[str]:
        unknown = [key for key, number in (("hp", one.sheet.hp), ("ac", one.sheet.ac)) if number is None]
        return [*unknown, *self.missing_to_act(one)]

    def missing_to_act(self, one: Fighter) -> Sequence[str]:
        return () if one.sheet.attacks else ("attack",)
