import pytest

from tests.support import Table

ARIA = 'pc Aria hp=40 ac=15 str=16 dex=14 con=12 skills=athletics attack="Longsword +5 1d8+3 slashing" init=20'
IONE = 'pc Ione hp=30 ac=12 int=16 caster=int level=5 prof=2 slots=4,3,2 spells="fire bolt,shield,fireball" init=15'


@pytest.fixture
def table():
    """Makes a table with Aria, a fighter, and Ione, a wizard with spell DC 13, and then runs a script."""
    return lambda script="": Table("londolon", f"{ARIA}\n{IONE}\n{script}")


@pytest.fixture
def fight(table):
    """Aria is up, then Ione, then an ogre with 59 hit points and AC 11."""
    return table("add ogre init=5\nstart")
