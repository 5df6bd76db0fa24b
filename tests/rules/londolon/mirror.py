"""Mirror matches. `python -m tests.rules.londolon.mirror` prints the figures that the docs give."""

from rules.registry import load_system
from rules.solo.simulation import play_out
from tests.support import Table

SYSTEM = load_system("londolon")
BAND = ("Priest", "Mage", "Veteran")
MATCHES = (BAND, ("Young Silver Dragon",), ("Goblin",) * 4)


def lined_up(names, party, foes):
    sides = (("party", party), ("foes", foes))
    lines = (f'add "{name}" side={side} tactic={tactic}' for side, tactic in sides for name in names)
    return Table("londolon", "\n".join(lines)).game.state


def share_won(names, tactic, against, fights):
    """By `tactic`, which plays the party in half the fights, since a tie for initiative goes to the first added."""
    won = 0
    for side, (party, foes) in (("party", (tactic, against)), ("foes", (against, tactic))):
        state = lined_up(names, party, foes)
        won += sum(play_out(SYSTEM, state, f"{side}:{n}").sides == {side} for n in range(fights // 2))
    return won / fights


def party_share(names, fights):
    """With the default tactic on both sides."""
    state = lined_up(names, "cunning", "cunning")
    return sum(play_out(SYSTEM, state, str(n)).party_wins for n in range(fights)) / fights


if __name__ == "__main__":
    for names in MATCHES:
        beats = (f"beats {other} in {share_won(names, 'cunning', other, 2000):.1%}" for other in ("random", "brute"))
        print(f"{', '.join(names)}: cunning {', '.join(beats)}; the party wins {party_share(names, 2000):.1%} if even")
