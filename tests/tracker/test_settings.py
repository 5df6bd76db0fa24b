import pytest

from saves.live_game import LiveGame
from tests.keyboard import Keyboard
from tracker.cli import main
from tracker.preferences import apply_settings, check_everything
from tracker.ui.stack import ScreenStack
from tracker.wiring import ACTIONS

SOUND = """\
# Mine
theme = "light"

[keys]
next = ["space", "F2"]
undo = "Ctrl-U"

[options]
players-roll = true

[options.orlandia]
initiative = "group"
"""


@pytest.fixture
def write(home):
    def write(text, encoding="utf-8"):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_bytes(text.encode(encoding))

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_keys_and_theme_reach_the_desk(write, encoding):
    write(SOUND.replace("\n", "\r\n"), encoding)
    assert check_everything(stack := ScreenStack(), ACTIONS) == []
    assert (stack.theme, stack.keys) == ("light", {"next": [" ", "f2"], "undo": ["ctrl+u"]})


def test_a_chosen_key_takes_the_place_of_the_usual_one(write, tmp_path):
    write('[keys]\nnext = "space"')
    apply_settings(stack := ScreenStack(), ACTIONS)
    keyboard = Keyboard.at_fight(tmp_path / "a.json", "add goblin\nstart", stack=stack)
    keyboard.press("n ")
    assert keyboard.state["round"] == 2


def test_options_are_one_step_of_a_new_save_and_never_touch_an_old_one(write, tmp_path):
    LiveGame(tmp_path / "old.json").close()
    write(SOUND)
    with LiveGame(tmp_path / "old.json") as old, LiveGame(tmp_path / "new.json", "orlandia") as new:
        assert old.game.state.options == {}
        assert (new.game.state.options, len(new.game.timeline)) == ({"players-roll": "on", "initiative": "group"}, 1)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ('"light"', "light", 2, "needs quotes"),
        ('"light"', '"lihgt"', 2, "Did you mean light"),
        ('"light"', "“light”", 2, "curly quote"),
        ("theme", "them", 2, "Did you mean theme"),
        ("# Mine", "version = 2", 1, "version 2"),
        ("next", "nxet", 5, "Did you mean next"),
        ("Ctrl-U", "alt+u", 6, "is not a key"),
        ("Ctrl-U", "U", 6, "capitals select"),
        ("Ctrl-U", "f2", 6, "the key for next already"),
        ("true", '"maybe"', 9, "players-roll: "),
        ("players-roll", "player-roll", 9, "Did you mean players-roll"),
        ("options.orlandia", "options.orlandya", 11, "Did you mean orlandia"),
        ("initiative", "initiativ", 12, "Did you mean initiative"),
    ],
)
def test_each_fault_names_its_line(write, right, wrong, line, cause):
    write(SOUND.replace(right, wrong))
    (fault,) = check_everything(ScreenStack(), ACTIONS)
    assert f"settings.toml, line {line}: " in fault and cause in fault


def test_the_sound_lines_hold_beside_a_fault(write):
    write(SOUND.replace("next", "nxet"))
    apply_settings(stack := ScreenStack(), ACTIONS)
    assert (stack.theme, list(stack.keys)) == ("light", ["undo"]) and "line 5" in stack.notice.text


def test_the_command_makes_a_sound_template_and_fails_on_a_fault(write, home, capsys):
    assert main(["settings"]) == 0
    template = (home / "settings.toml").read_text()
    write(template.replace("# theme", "theme").replace("# next", "next").replace("# players", "players"))
    assert main(["settings"]) == 0
    write("keys = 3")
    assert main(["settings"]) == 1 and "line 1" in capsys.readouterr().err
