import pytest

from rules.core.errors import NotUnderstood
from saves.homebrew import homebrew_folder
from saves.library.store import Library
from tests.support import Table

BOOK = """
[classes.Warden]
die = 10
saves = ["con", "wis"]
ability = "wis"
features.Bark = { level = 2, cost = "bonus", uses = "{prof}", does = "on use: temp {2 * level}" }

[subclasses."Storm Herald"]
class = "barbarian"
features.Zap = { level = 3, die = { 3 = "1d4", 10 = "1d8" }, does = "when hit melee: attacker takes {die} lightning" }

[races.Goliath]
speed = 35
features."Stone's Endurance" = { cost = "reaction", uses = 1, per = "rest", does = "may when damaged: reduce 1d12+con" }

[items."Ring of Warmth"]
does = "resist cold"
"""


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path))
    homebrew_folder().mkdir(parents=True)

    def with_book(text, encoding="utf-8"):
        (homebrew_folder() / "mine.toml").write_text(text, encoding)
        made = Table("londolon")
        made.game.store = Library(made.game.system)
        return made

    return with_book


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_gm_writes_a_class_a_race_and_an_item(table, encoding):
    t = table(BOOK, encoding)
    t.run('pc A class=warden level=5 race=goliath hp=average features="ring of warmth"')
    t.run("damage A 20 cold\nA: endurance @ 4\nA: bark")
    assert (t["A"]["hp"], t["A"]["max_hp"], t["A"]["temp_hp"], t["A"]["uses"]["Bark"]) == (26, 34, 10, 2)


def test_a_subclass_outlives_its_file(table):
    t = table(BOOK)
    t.run('pc A class=barbarian level=10 subclass="path of the storm herald" hp=50 ac=10\nadd ogre')
    (homebrew_folder() / "mine.toml").unlink()
    t.run("set A str=18\nOgre: attack A @ 15 1 1 8")
    assert t["Ogre"]["hp"] == 51


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("die = 10", 'die = "d10"', "Warden, die must be a whole number"),
        ("die = 10", "", "needs the key die"),
        ("die = 10", "die = ", "mine.toml, "),
        ('uses = "{prof}"', "usse = 2", 'unknown key "usse"'),
        ("{prof}", "{porf}", '"{porf}" cannot be worked out'),
        ("on use: temp", "on use: tmep", 'Bark: "tmep" is not understood'),
        ('"bonus"', '"swift"', "cost must be"),
        ("[races.", "[race.", "Did you mean"),
    ],
)
def test_a_slip_is_named(table, old, new, why):
    assert why in table(BOOK.replace(old, new)).refusal("pc A class=warden level=5", NotUnderstood)
