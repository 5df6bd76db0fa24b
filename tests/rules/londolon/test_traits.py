import ast
import shutil
from pathlib import Path

import pytest

from rules.core.features import parser
from rules.londolon.library.bestiary import Bestiary
from rules.londolon.reader.features import with_features
from rules.registry import load_system
from saves.live_game import LiveGame
from tests.rules.londolon.cases import read_cases

ROOT = Path(__file__).parents[3]
TRAITS = list(read_cases("traits.txt"))


@pytest.mark.parametrize("case", TRAITS, ids=lambda case: case.name)
def test_a_trait_has_its_outcome(case):
    monster = next(one for one in case.play().game.state.combatants.values() if one.tag == "C")
    assert monster.sheet.ability(case.name)


@pytest.mark.parametrize("case", list(read_cases("riders.txt")), ids=lambda case: case.name)
def test_a_rider_has_its_outcome(case):
    case.play()


def test_the_manual_names_each_trait_that_is_by_hand():
    manual = (ROOT / "docs" / "bestiary.md").read_text(encoding="utf-8")
    by_hand = [case.name for case in TRAITS if "? log has by hand" in case.lines]
    assert len({case.name for case in TRAITS}) == 94
    assert f"{94 - len(by_hand)} of 94" in manual
    assert [name for name in by_hand if name not in manual] == []


def test_all_that_the_reader_writes_can_be_read_and_a_second_reading_changes_nothing():
    words, bestiary = load_system("londolon").vocabulary, Bestiary()
    for ability in {each for name in bestiary.names() for each in bestiary.creature(name).sheet.block.abilities}:
        inflicts = [each for part in (ability.attack, ability.save) if part for each in part.inflicts]
        for line in (ability.does, *(each.does for each in inflicts)):
            parser.read(words, line)
        assert ability.routines or with_features(ability) == ability


def _is_text(node):
    return any(isinstance(each, ast.Attribute) and each.attr == "text" for each in ast.walk(node))


def _searches(tree):
    """Each place where something's `text` is looked into, and not merely shown."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and any(map(_is_text, node.comparators)):
            yield node
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            looks = node.func.attr in ("search", "match", "fullmatch", "findall", "finditer", "startswith", "find")
            yield from [node] if looks and _is_text(node) else []


def test_only_the_reader_searches_text_or_knows_a_traits_name():
    names = {case.name for case in TRAITS} - {"Spellcasting", "Invisibility", "Freedom of Movement"}
    found = []
    for package in ("autopilot", "mechanics", "verbs", "views"):
        for path in (ROOT / "rules" / "londolon" / package).glob("*.py"):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            tests = [node for node in ast.walk(tree) if isinstance(node, ast.Compare | ast.Call)]
            named = [
                each for test in tests for each in ast.iter_child_nodes(test) if getattr(each, "value", 0) in names
            ]
            found += [f"{path.name}:{node.lineno}" for node in (*_searches(tree), *named)]
    assert found == []
    assert list(_searches(ast.parse('"Miss" in ability.text or DIES.search(trait.text[:60])')))[1:]


def test_a_released_save_gets_what_the_reader_now_finds(tmp_path):
    with LiveGame(shutil.copy(Path(__file__).with_name("released-troll.json"), tmp_path / "old.json")) as save:
        save.run("next")
        _, troll, dragon = save.game.state.combatants.values()
    assert troll.sheet.hp == 64
    assert dragon.sheet.block.abilities == Bestiary().creature("young red dragon").sheet.block.abilities
    assert dragon.sheet.ability("Fire Breath").area.feet == 30


def test_a_drained_maximum_is_the_one_that_is_shown(table):
    t = table("add specter\nSpecter: attack Aria @ 15 4 4 4 1")
    assert t.game.system.health(t.game.state.present()[0]).figures == "28/28"
