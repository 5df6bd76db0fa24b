"""Where the features meet: the fight screen's actions, and which screen a save opens on."""

from functools import partial

from rules.solo.quick_fight import OFF, SOLO
from saves import recent
from saves.folders import file_stem, saves_folder, typed_path
from saves.live_game import LiveGame
from tracker.bestiary.actions import browse, difficulty_blocks, import_into, pick_encounter, takes_paste
from tracker.fight.help import HelpScreen
from tracker.fight.keymap import Action
from tracker.fight.pickers import ActionMenu, CombatantFinder
from tracker.fight.screen import FightScreen, Wiring
from tracker.preferences import edit_settings
from tracker.ui.prompt import Prompt
from tracker.ui.stack import Screen, ScreenStack


def _save_as(fight: FightScreen, name: str) -> None:
    if not name:
        fight.stack.open(Prompt(fight.stack, "Save as:", partial(_save_as, fight), "a name or a path"))
        return
    path = typed_path(name)
    if path.name == name:
        path = saves_folder() / f"{file_stem(name.removesuffix('.json'))}.json"
    fight.save.save_as(path)
    recent.remember(path)
    fight.trouble = False
    fight.stack.say(f"Now saving to {path}", "good")


def _forecast(fight: FightScreen, _: str) -> None:
    from tracker.forecast.panel import ForecastPanel

    if panel := fight.asides.pop("forecast", None):
        panel.closed()
    else:
        fight.asides["forecast"] = ForecastPanel(fight.game)


def _log(fight: FightScreen, _: str) -> None:
    from tracker.replay.from_fight import FightLog

    fight.stack.open(FightLog(fight))


def _replay(fight: FightScreen, _: str) -> None:
    from tracker.replay.from_fight import open_replay

    open_replay(fight)


def _build(fight: FightScreen, name: str) -> None:
    from tracker.heroes.builder import Builder

    system = fight.game.system
    level = max((system.level_of(one) or 1 for one in fight.game.state.present() if one.hero), default=1)
    Builder(fight.stack, system, fight.game.store, level, lambda _, command: fight.submit(command)).open(name)


def _party(fight: FightScreen, _: str) -> None:
    from tracker.heroes.party import PartyView

    if any(one.hero for one in fight.game.state.present()):
        fight.stack.open(PartyView(fight.stack, fight.game))
    else:
        fight.stack.say("There are no heroes yet.", "dim", (fight.keymap.key_for("build"), "builds one"))


def _share(fight: FightScreen, address: str) -> None:
    from tracker.share.screen import share_screen

    fight.stack.open(share_screen(fight, address))


def _settle_proposal(fight: FightScreen, _: str, *, take: bool) -> None:
    if "share" not in fight.asides:
        fight.stack.say("That key is for what players propose.", "dim", (fight.keymap.key_for("share"), "shares"))
        return
    from tracker.share.panel import SharePanel

    if panel := SharePanel.of(fight):
        panel.decide(take=take)


ACTIONS = (
    Action("command", (":",), "Type any command.", lambda fight, _: fight.open_line("")),
    Action("menu", ("m", " "), "Find and take any action.", lambda fight, _: fight.stack.open(ActionMenu(fight))),
    Action("override", ("!",), "Do what was just refused, as the GM's ruling.", lambda fight, _: fight.override()),
    Action("repeat", (".",), "Repeat the last command, passing over next.", lambda fight, _: fight.repeat()),
    Action("edit", ("backspace",), "Reopen the last line that you typed.", lambda fight, _: fight.reopen_line()),
    Action("down", ("j", "down"), "Select the next combatant.", lambda fight, _: fight.selection.move(1)),
    Action("up", ("k", "up"), "Select the previous combatant.", lambda fight, _: fight.selection.move(-1)),
    Action("find", ("/",), "Select by name or tag.", lambda fight, _: fight.stack.open(CombatantFinder(fight))),
    Action("alike", ("tab",), "Select all of this kind, to act together.", lambda fight, _: fight.select_alike()),
    Action("reselect", ("escape",), "Select whoever is up.", lambda fight, _: fight.selection.reset()),
    Action("page-down", ("right", "pagedown"), "Read on in the Combatant pane.", lambda fight, _: fight.turn_page(1)),
    Action("page-up", ("left", "pageup"), "Read back in the Combatant pane.", lambda fight, _: fight.turn_page(-1)),
    Action("forecast", ("f",), "Show or hide the party's chance to win.", _forecast, typed=True),
    Action("log", ("l",), "Browse and search the log, and amend a command from it.", _log, typed=True),
    Action("replay", ("v",), "Replay the save, or fork it from any moment.", _replay, typed=True),
    Action("bestiary", ("b",), "Browse creatures and parties, and add them.", browse, typed=True),
    Action("build", ("ctrl+n",), "Build a whole hero from a name, a class and a level.", _build, typed=True),
    Action("heroes", ("ctrl+p",), "Show the party's AC, passive Perception, saves and DCs.", _party, typed=True),
    Action("prepared", ("&",), "Pick a prepared encounter, by its difficulty.", pick_encounter, typed=True),
    Action("import", ("ctrl+o",), "Import a file. A stat block can simply be pasted.", import_into, typed=True),
    Action("share", ("@",), "Put the fight on the players' phones, or show its link.", _share, typed=True),
    Action("take-proposal", ("]",), "Do what a player has proposed.", partial(_settle_proposal, take=True)),
    Action("drop-proposal", ("[",), "Turn a player's proposal down.", partial(_settle_proposal, take=False)),
    Action("settings", (",",), "Edit your keys, theme and default options.", edit_settings, typed=True),
    Action("save-as", ("ctrl+s",), "Carry on in another file.", _save_as, typed=True),
    Action("help", ("?",), "Show keys and commands.", lambda fight, _: fight.stack.open(HelpScreen(fight)), typed=True),
    Action("quit", ("q", "ctrl+c"), "Leave. Every step is saved already.", lambda f, _: f.stack.quit(), typed=True),
)


def screen_for(stack: ScreenStack, save: LiveGame) -> FightScreen:
    if SOLO.of(save.game.state) == OFF:
        return FightScreen(stack, save, WIRING)
    from tracker.solo.screen import SoloScreen

    return SoloScreen(stack, save, WIRING)


def start_screen(stack: ScreenStack) -> Screen:
    from tracker.start.screen import StartScreen

    return StartScreen(stack, screen_for)


WIRING = Wiring(ACTIONS, takes_paste, difficulty_blocks, screen_for)
