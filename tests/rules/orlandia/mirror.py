"""Mirror matches between tactics. `python -m tests.rules.orlandia.mirror` prints the figures for the docs."""

from rules.registry import load_system
from rules.solo.simulation import play_out
from tests.rules.orlandia.tables import table

SYSTEM = load_system("orlandia")
SIDES = {
    "veteran": 'Veteran class=fighter level=4 hp=30 ac=16 str=16 dex=13 attack="Sword 1d8" attack="Knife 1d4"',
    "three bugbears": "3 bugbear",
    "troll": "troll",
}


def cunning_wins(side, rival_tactic, fights):
    state = table(f"add {side} side=party\nadd {side} tactic={rival_tactic}").game.state
    return sum(play_out(SYSTEM, state, str(seed)).party_wins for seed in range(fights)) / fights


if __name__ == "__main__":
    for name, side in SIDES.items():
        print(name, *(f"{rival}: {cunning_wins(side, rival, 2000):.0%}" for rival in ("random", "brute", "cunning")))
