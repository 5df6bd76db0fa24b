from tests.keyboard import Keyboard
from tracker.wiring import start_screen


def test_a_new_fight_is_named_and_can_be_resumed():
    keys = Keyboard(start_screen)
    keys.press("norl⏎The ford: part 2⏎*Kara⏎q")
    assert not keys.stack.screens
    keys = Keyboard(start_screen)
    assert "The ford part 2" in keys.text
    keys.press("⏎")
    assert (keys.state["system"], keys.state["order"]) == ("orlandia", ["Kara"])


def test_each_demo_is_a_fresh_copy(home):
    for _ in range(2):
        keys = Keyboard(start_screen)
        keys.press("d⏎")
        assert keys.state["round"] == 1
        keys.press("nnnnnnnnnnq")
    assert len(list((home / "saves").glob("*.json"))) == 2


def test_a_damaged_save_offers_a_copy(home):
    Keyboard(start_screen).press("n⏎Cave⏎*Ann⏎*Bo⏎*Cy⏎q")
    save = home / "saves" / "Cave.json"
    save.write_bytes(save.read_bytes().replace(b'"pc Bo"', b'"pc Bo'))
    keys = Keyboard(start_screen)
    keys.press("1")
    assert "line 4" in keys.notice
    keys.press("c")
    assert keys.state["order"] == ["Ann"]


def test_opening_a_missing_save_does_not_create_it(tmp_path):
    keys = Keyboard(start_screen)
    keys.press(f"o{tmp_path / 'gone.json'}⏎")
    assert "no such file" in keys.notice
    assert not (tmp_path / "gone.json").exists()
