"""Work that grows with the save or the fight is done once, and between keys."""

from rules.core.encounter import Encounter
from rules.core.history.redecide import Revision
from tests.keyboard import Keyboard

FIGHT = 'pc Aria hp=40 ac=15 init=20 attack="Sword +5 1d8"\nadd ogre init=5\nstart\n'


def count_calls(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **named: calls.append(given) or real(*given, **named))
    return calls


def rest(keys):
    """Let the work between keys finish, and say whether it asked to be drawn."""
    news = False
    while keys.stack.screens[-1].interval:
        news |= keys.stack.tick()
    return news


def test_an_amendments_later_steps_are_previewed_between_keys(tmp_path, monkeypatch):
    keys = Keyboard.at_fight(tmp_path / "f.json", FIGHT + "damage Ogre 9\n" + "next\n" * 20 + "heal Aria 1")
    followed = count_calls(monkeypatch, Revision, "follow")
    keys.press(":amend 4 damage Ogre 7")
    assert len(followed) < 3
    assert rest(keys)
    assert "Ogre: 50/59 → 52/59" in keys.text
    keys.press("<ctrl+u>amend 4 remove Aria")
    assert rest(keys)
    assert "✗ That would break step" in keys.text
    keys.stack.quit()


def test_so_is_the_autopilot(tmp_path):
    keys = Keyboard.at_fight(tmp_path / "f.json", FIGHT)
    keys.press(":auto all")
    assert "Aria, Sword" not in keys.text
    assert rest(keys)
    assert "Aria, Sword: 1d20+5" in keys.text
    keys.stack.quit()


def test_stories_that_have_met_are_not_compared_again(tmp_path, monkeypatch):
    keys = Keyboard.at_fight(tmp_path / "f.json", FIGHT + "next\n" * 20)
    compared = count_calls(monkeypatch, Encounter, "__eq__")
    keys.game.decide("amend 2 add ogre init=5")
    assert len(compared) == 1
    keys.stack.quit()
