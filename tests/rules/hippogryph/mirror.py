"""Mirror matches. `python -m tests.rules.hippogryph.mirror` prints the figures that the docs give."""

from rules.registry import load_system
from rules.solo.simulation import play_out
from tests.support import Table

SYSTEM = load_system("hippogryph")
BAND = ("Toll Bruiser", "Tallow Witch", "Gutter Cutpurse")
DUELLIST = ("Velvet Duellist",)


def share_won(names, tactic, against, fights):
    """By `tactic`, which plays the party in half the fights. A die says which side opens each."""
    won = 0
    for as_party, (party, foes) in ((True, (tactic, against)), (False, (against, tactic))):
        state = lined_up(names, party, foes)
        won += sum(play_out(SYSTEM, state, f"{as_party}:{n}").party_wins == as_party for n in range(fights // 2))
    return won / fights


def party_share(names, fights):
    """With the default tactic on both sides."""
    state = lined_up(names, "cunning", "cunning")
    return sum(play_out(SYSTEM, state, str(n)).party_wins for n in range(fights)) / fights


def lined_up(names, party, foes):
    sides = (("party", party), ("foes", foes))
    lines = (f'add "{name}" side={side} tactic={tactic}' for side, tactic in sides for name in names)
    return Table("hippogryph", "\n".join(lines)).game.state


if __name__ == "__main__":
    for names in (BAND, DUELLIST):
        beats = (f"beats {other} in {share_won(names, 'cunning', other, 2000):.1%}" for other in ("random", "brute"))
        print(f"{', '.join(names)}: cunning {', '.join(beats)}; the party wins {party_share(names, 2000):.1%} if even")
