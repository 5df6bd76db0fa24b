"""The fights that Orlandia's tests start from."""

from tests.support import Table

# BtH +4, Str +2 and Dex +1, so her sword is +6 for 1d8+2.
HILD = 'pc Hild class=fighter level=4 hp=30 ac=16 str=16 dex=13 attack="Sword 1d8" attack="Knife 1d4" init=9'
# +2 for 1d6.
RAIDER = 'add Raider hd=2 hp=40 ac=15 weight=150 attack="Club 1d6" attack="Sling 1d4 ranged" init=3'
# From Hild's turn in the duel to her next.
NEXT_ROUND = "next\nnext @ 9 3"
HOLDING = f"grapple Raider @ 19\n{NEXT_ROUND}"
PINNING = f"{HOLDING}\npin @ 20 1\n{NEXT_ROUND}"


def table(script="", seed=1):
    return Table("orlandia", script, seed)


def duel(script=""):
    """Hild is up, and the raider is to come."""
    return table(f"{HILD}\n{RAIDER}\nstart\n{script}")


def armour(fight, name="Hild"):
    return fight[name]["ac_melee"], fight[name]["ac_ranged"]
