"""The class tables, and every feature of every class."""

from pathlib import Path

import pytest

from rules.core.errors import Refusal
from rules.core.features import parser
from rules.core.game import Game
from rules.core.library.key_values import KeyValues
from rules.londolon.heroes.book import Book
from rules.londolon.heroes.career import options
from rules.londolon.mechanics import offers
from rules.londolon.mechanics.abilities import is_passive
from rules.londolon.mechanics.words import WORDS
from rules.registry import load_system
from tests.support import Table

CLASSES = list(Book().all("classes"))
NUMBERS = 'str=16 dex=16 con=14 int=16 wis=16 cha=16 ac=14 attack="Shortsword +6 1d6+3 piercing" attack="Sling +6 1d4"'


def hero(keys):
    return Table("londolon", f"pc Hero {keys}")


def sheet_of(table):
    return table.game.state[1].sheet


def played(script):
    game = Game(load_system("londolon"), 1)
    for line in script.split(";"):
        game.run(line.strip())
    return game


@pytest.mark.parametrize(
    ("classes", "slots"),
    [
        ("wizard 1", [2]),
        ("cleric 12", [4, 3, 3, 3, 2, 1]),
        ("bard 20", [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ("paladin 1", []),
        ("ranger 2", [2]),
        ("paladin 9", [4, 3, 2]),
        ("ranger 19", [4, 3, 3, 3, 2]),
        ("warlock 5", [0, 0, 2]),
        ("warlock 17", [0, 0, 0, 0, 4]),
        ("fighter 20", []),
        ("paladin 5,fighter 2", [4, 2]),
        ("paladin 5,sorcerer 1", [4, 2]),
        ("paladin 3,ranger 3", [3]),
        ("paladin 1,wizard 3", [4, 2]),
        ("warlock 3,wizard 3", [4, 4]),
    ],
)
def test_slots(classes, slots):
    assert hero(f'class="{classes}"')["Hero"]["slots"] == slots


@pytest.mark.parametrize(
    ("classes", "uses"),
    [
        ("barbarian 12", {"Rage": 5}),
        ("monk 7", {"Ki": 7, "Hit Dice": 7}),
        ("cleric 18", {"Channel Divinity": 3}),
        ("cleric 6,paladin 3", {"Channel Divinity": 2, "Lay on Hands": 15, "Hit Dice": 9}),
        ("fighter 17", {"Action Surge": 2, "Indomitable": 3, "Second Wind": 1}),
        ("sorcerer 9", {"Sorcery Points": 9}),
        ("bard 1", {"Bardic Inspiration": 1}),
    ],
)
def test_uses(classes, uses):
    assert uses.items() <= hero(f'class="{classes}"')["Hero"]["uses"].items()


@pytest.mark.parametrize(
    ("keys", "most"),
    [
        ("class=barbarian level=5 con=16", 55),
        ('class="rogue 1,fighter 2" con=12', 23),
        ("class=sorcerer level=4", 22),
        ('class=wizard level=3 race="hill dwarf"', 17),
        ("class=wizard level=3 con=1", 3),
    ],
)
def test_average_hit_points(keys, most):
    assert hero(f"{keys} hp=average")["Hero"]["max_hp"] == most


def test_an_average_follows_the_hero_and_a_typed_figure_does_not():
    t = Table("londolon", "pc A class=fighter level=2 hp=average\npc B class=fighter level=2 hp=16 prof=5 speed=20")
    t.run("damage A,B 5\nset A,B con=14 level=5")
    assert [(t[who]["hp"], t[who]["max_hp"], t[who]["prof"]) for who in "AB"] == [(39, 44, 3), (11, 16, 5)]
    t.run("level B class=monk\nlevel B class=monk")
    assert (t["B"]["level"], t["B"]["max_hp"], t["B"]["uses"]["Ki"]) == (7, 30, 2)
    assert t.game.state[2].sheet.speed == 20
    assert t.log[-1].startswith("B reaches level 7: +7 hit points, Ki, Flurry of Blows")


def test_only_the_first_class_gives_saves_and_extra_attacks_do_not_add_up():
    sheet = sheet_of(hero('class="ranger 5,fighter 5"'))
    assert (sheet.trained_saves, sheet.attacks) == (("str", "dex"), 2)


def test_changing_class_takes_the_old_features_away():
    t = hero("class=cleric level=5 spells=fireball")
    t.run("set Hero class=barbarian")
    sheet = sheet_of(t)
    assert (t["Hero"]["level"], t["Hero"]["slots"], sheet.block.spellcasting.prepared) == (5, [], ("fireball",))
    assert set(t["Hero"]["uses"]) == {"Rage", "Hit Dice"}


@pytest.mark.parametrize(("subclass", "has_it"), [("champion", True), ("none", False), ('"battle master"', False)])
def test_a_subclass_can_be_left_out(subclass, has_it):
    assert bool(sheet_of(hero(f"class=fighter level=3 subclass={subclass}")).ability("Improved Critical")) == has_it


def test_a_list_of_spells_is_changed_by_signs():
    t = hero('class=wizard spells="sleep,shield"')
    t.run('set Hero spells="+fire bolt,light,-sleep"')
    assert sheet_of(t).block.spellcasting.prepared == ("shield", "fire bolt", "light")


def test_an_unknown_class_or_race_is_said_once():
    t = hero("class=artificer level=5 race=goliath")
    assert sum("only a name" in line for line in t.log) == 2
    t.run("level Hero\nset Hero str=18")
    assert (t["Hero"]["level"], t["Hero"]["uses"], len(t.log)) == (6, {}, 1)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("class=monk level=21", "up to level 20"),
        ('class="monk 3,rogue 3" level=7', "does not agree"),
        ('class="monk 3,monk 3"', "each class once"),
        ("subclass=thief", "needs a class"),
        ("hp=average", "needs a class"),
    ],
)
def test_what_cannot_be_is_refused(keys, why):
    assert why in Table("londolon").refusal(f"pc Hero {keys}")


def test_a_hero_comes_back_from_text_as_it_was():
    form = KeyValues(load_system("londolon"))
    texts = {"class": ["warlock 3, monk (none) 6"], "race": ["tiefling"], "features": ["agonizing blast"], "hp": ["50"]}
    made = form.fill("Hero", texts, hero=True)
    again = {key: each if isinstance(each, list) else [str(each)] for key, each in form.written(made).items()}
    assert form.fill("Hero", again, hero=True) == made


@pytest.mark.parametrize("name", CLASSES)
def test_every_level_builds_and_fights_to_the_end(name):
    game = played(f"pc Hero class={name} level=1 hp=average {NUMBERS}")
    for level in range(1, 21):
        for ability in game.state[1].sheet.block.abilities:
            parser.read(WORDS, ability.does or "")
        for line in ("add Rat hp=9 ac=10", "start", "auto all"):
            game.run(line)
        assert all(one.sheet.finished for one in game.state.opponents(game.state[1])), level
        game.run("end")
        if level < 20:
            game.run("level Hero")


# Each leaves something that some feature answers, needs or restores.
SITUATIONS = (
    "start; attack Zombie @ 15 1",
    "start; attack Zombie @ 2",
    "start; attack Zombie @ 15 1; use flurry Zombie @ 15 1 15 1",
    "start; use rage",
    "start; use wild form=wolf",
    "start; condition Hero frightened",
    "start; next; attack Hero @ 13 1",
    "start; next; attack Ally @ 12 1",
    "start; next; attack Hero @ 2",
    'start; next; set Zombie attack="Bow +3 1d6"; attack Hero with=bow @ 15 1',
    "save Hero con 18 @ 1",
    "Hero: check str 25 @ 1",
    "damage Hero 5 bludgeoning",
    "set Hero hp=1; damage Hero 2",
    'Hero: cast shield force; Hero: use "sorcery points"',
    "Hero: cast fireball 5 Zombie damage=0",
)


def takes(game, name):
    for target in ("", "Ally", "Zombie"):
        try:
            return game.decide(f'Hero: use "{name}" {target}')
        except Refusal:
            continue
    return None


@pytest.mark.parametrize("name", CLASSES)
def test_every_feature_can_be_used(name):
    chosen = [each for _, names in options(Book(), sheet_of(hero(f"class={name} level=20"))).values() for each in names]
    keys = f'class={name} level=20 race=half-orc style=protection features="{",".join(chosen)}" hp=50/99 {NUMBERS}'
    game = played(f"pc Hero {keys} init=9; pc Ally hp=5/99 ac=14 init=1; add zombie size=large hp=99 ac=12 init=5")
    unused = {each.name for each in game.state[1].sheet.block.abilities if not (is_passive(each) or each.attack)}
    for situation in SITUATIONS:
        made = 0
        try:
            for line in situation.split(";"):
                game.run(line.strip())
                made += 1
            offers.open_now(game.state)
            unused = {each for each in unused if not takes(game, each)}
        except Refusal:
            # It is for another class.
            pass
        for _ in range(made):
            game.run("undo")
    assert not unused


def test_the_manual_counts_the_features_and_names_those_left_by_hand():
    book = Book()
    sources = [table for kind in ("classes", "subclasses", "races") for table in book.all(kind).values()]
    tables = {name: each for source in sources for name, each in source.get("features", {}).items()}
    tables |= {each["name"]: each for each in book.loose_features().values()}
    # A choice of damage type, and the second command of one feature, are not features.
    parts = {"Slip Away", "Change Back", "End Vibrations", "Convert Slot", "Create Slot", "Unarmed Strike"}
    counted = {name: each for name, each in tables.items() if "values" not in each and name not in parts}
    by_hand = [name for name, each in counted.items() if "text" in each and "does" not in each]
    in_numbers = [name for name, each in counted.items() if set(each) == {"name", "style"}]
    running = len(counted) - len(by_hand) - len(in_numbers)
    page = " ".join((Path(__file__).parents[3] / "docs" / "heroes.md").read_text("utf-8").split())
    assert f"Of the {len(counted)} features that change a fight, {running} run or are offered" in page
    assert running >= 0.9 * len(counted)
    assert [name for name in (*by_hand, *in_numbers) if name not in page] == []
