import pytest

from rules.registry import SYSTEMS
from tests.support import Table
from tracker.report import html, markdown
from tracker.report.recap import recap
from tracker.share.hero import HeroView
from tracker.views.public import public_view

KEYS = 'hp=50 ac=12 attack="Claw +3 1d4"'
SECRET = "zyx"


def fight(system):
    keys = {"hippogryph": "dex=2", "orlandia": KEYS.replace("+3 ", "") + " class=fighter level=1"}.get(system, KEYS)
    return Table(system, f"pc Aria {keys}\nadd Mayor {keys}\nstart")


def all_that_is_public(game):
    view, story = public_view(game), recap(game, "", for_players=True)
    phone = HeroView(game, view, 1)
    return f"{view} {phone.sheet} {phone.budget} {markdown.render(story)} {html.render(story)}".lower()


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_note_or_secret_condition_reaches_the_players(system):
    table = fight(system)
    for command in (
        f'set A,B note="{SECRET} note"',
        f'condition A,B "{SECRET} double" secret',
        f'condition A "{SECRET} curse" 1 secret',
        "auto",
        "auto",
        "auto",
        f'clear B "{SECRET} double"',
        "force end",
    ):
        table.run(command)
        assert SECRET not in all_that_is_public(table.game), command
    assert f"{SECRET} double" in table["Aria"]["conditions"]
    assert f"{SECRET} double" in markdown.render(recap(table.game, ""))


@pytest.mark.parametrize(
    ("system", "name", "more", "then"),
    [
        ("londolon", "poisoned", "", "B: attack A force\nA: attack B force"),
        ("londolon", "paralyzed", "save=con:12", "save A,B dex 12\nnext\nnext"),
        ("londolon", "bless", "", "B: attack A force\nsave A dex 12"),
        ("londolon", "exhaustion", "", "next"),
        ("londolon", SECRET, "1d4 fire", "next\nnext"),
        ("londolon", SECRET, 'does="attack dis; ac +2; when hit: attacker takes 2"', "B: attack A 30 1 force"),
        ("orlandia", "prone", "", "B: attack A force\nA: attack B force"),
    ],
)
def test_nor_does_one_that_has_rules(system, name, more, then):
    table = fight(system)
    table.run(f"condition A,B {name} {more} secret\n{then}")
    assert name not in all_that_is_public(table.game)


def test_concentrating_on_one_does_not_name_it():
    table = Table("londolon", "pc Aria hp=30\nadd mage\ncondition Aria zyxhex secret conc=Mage")
    assert "zyxhex" not in repr(public_view(table.game))
    table.run("Mage: drop")
    assert "zyxhex" not in repr(public_view(table.game))
    assert not table["Aria"]["conditions"]
    table.run('condition Aria zyxhex secret does="when damaged: concentrate"\ndamage Aria 1\nclear Aria zyxhex')
    table.run("Aria: drop")
    assert "zyxhex" not in repr(public_view(table.game))
