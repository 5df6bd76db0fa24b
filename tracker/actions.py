"""The fight screen's own actions, in the order that help lists them."""

from functools import partial
from typing import TYPE_CHECKING

from saves import recent
from saves.folders import file_stem, saves_folder, typed_path
from tracker.bestiary.actions import browse, import_into
from tracker.keymap import Action
from tracker.preferences import edit_settings
from tracker.screens.help import HelpScreen
from tracker.screens.pickers import ActionMenu, CombatantFinder
from tracker.screens.prompt import Prompt

if TYPE_CHECKING:
    from tracker.screens.fight import FightScreen


def _save_as(fight: "FightScreen", name: str) -> None:
    if not name:
        fight.desk.open(Prompt(fight.desk, "Save as:", partial(_save_as, fight), "a name or a path"))
        return
    path = typed_path(name)
    if path.name == name:
        path = saves_folder() / f"{file_stem(name.removesuffix('.json'))}.json"
    fight.save.save_as(path)
    recent.remember(path)
    fight.trouble = False
    fight.desk.say(f"Now saving to {path}", "good")


def _forecast(fight: "FightScreen", _: str) -> None:
    from tracker.forecasting.panel import ForecastPanel

    if panel := fight.asides.pop("forecast", None):
        panel.closed()
    else:
        fight.asides["forecast"] = ForecastPanel(fight.game)


def _log(fight: "FightScreen", _: str) -> None:
    from tracker.replay.live import FightLog

    fight.desk.open(FightLog(fight))


def _replay(fight: "FightScreen", _: str) -> None:
    from tracker.replay.live import open_replay

    open_replay(fight)


ACTIONS = (
    Action("command", (":",), "Type any command.", lambda fight, _: fight.open_line("")),
    Action("menu", ("m", " "), "Find and take any action.", lambda fight, _: fight.desk.open(ActionMenu(fight))),
    Action("override", ("!",), "Do what was just refused, as the GM's ruling.", lambda fight, _: fight.override()),
    Action("repeat", (".",), "Repeat the last command, passing over next.", lambda fight, _: fight.repeat()),
    Action("edit", ("backspace",), "Reopen the last line that you typed.", lambda fight, _: fight.reopen_line()),
    Action("down", ("j", "down"), "Select the next combatant.", lambda fight, _: fight.selection.move(1)),
    Action("up", ("k", "up"), "Select the previous combatant.", lambda fight, _: fight.selection.move(-1)),
    Action("find", ("/",), "Select by name or tag.", lambda fight, _: fight.desk.open(CombatantFinder(fight))),
    Action("reselect", ("escape",), "Select whoever is up.", lambda fight, _: fight.selection.reset()),
    Action("page-down", ("right", "pagedown"), "Read on in the Combatant pane.", lambda fight, _: fight.turn_page(1)),
    Action("page-up", ("left", "pageup"), "Read back in the Combatant pane.", lambda fight, _: fight.turn_page(-1)),
    Action("forecast", ("f",), "Show or hide the party's chance to win.", _forecast, typed=True),
    Action("log", ("l",), "Browse and search the log, and amend a command from it.", _log, typed=True),
    Action("replay", ("v",), "Replay the save, or fork it from any moment.", _replay, typed=True),
    Action("bestiary", ("b",), "Browse creatures and parties, and add them.", browse, typed=True),
    Action("import", ("ctrl+o",), "Import a file. A stat block can simply be pasted.", import_into, typed=True),
    Action("settings", (",",), "Edit your keys, theme and default options.", edit_settings, typed=True),
    Action("save-as", ("ctrl+s",), "Carry on in another file.", _save_as, typed=True),
    Action("help", ("?",), "Show keys and commands.", lambda fight, _: fight.desk.open(HelpScreen(fight)), typed=True),
    Action("quit", ("q", "ctrl+c"), "Leave. Every step is saved already.", lambda f, _: f.desk.quit(), typed=True),
)
