"""The names that a plug-in imports. They keep working in later releases. See docs/adding-a-system.md."""

from rules.basic.mechanics.damage import hurt, restore
from rules.basic.state import Attack, BasicPlay, BasicSheet, Fighter
from rules.basic.state import State as BasicState
from rules.basic.system import Basic
from rules.core.autopilot.tactics import Move, Tactics
from rules.core.copying import changed
from rules.core.dice import D6, D20, Dice, Roll, parse_dice
from rules.core.encounter import Combatant, Creature, Encounter, Id, Sheet
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Harm, Ordered, PublicEvent, Tested, Voice
from rules.core.features.query import Case, change_to
from rules.core.features.standard import standard_words
from rules.core.features.triggers import Firing, fire
from rules.core.features.vocabulary import Vocabulary
from rules.core.language.kinds import Amount, Kind, Name, Number, Several, Who, one_of, whole
from rules.core.library.creature_store import CreatureStore
from rules.core.library.sheet_format import SheetFormat
from rules.core.options import Option
from rules.core.play import Play
from rules.core.solo_rules import SoloRules
from rules.core.system import System
from rules.core.turns import next_
from rules.core.verbs import Choices, Command, Key, Verb, verb
from rules.core.views import Health, Line, Offer, Panel, pips

__all__ = [
    "D6",
    "D20",
    "Amount",
    "Attack",
    "Basic",
    "BasicPlay",
    "BasicSheet",
    "BasicState",
    "Case",
    "Choices",
    "Combatant",
    "Command",
    "Creature",
    "CreatureStore",
    "Dice",
    "Encounter",
    "Event",
    "Fighter",
    "Firing",
    "Harm",
    "Health",
    "Id",
    "Key",
    "Kind",
    "Line",
    "Move",
    "Name",
    "NotUnderstood",
    "Number",
    "Offer",
    "Option",
    "Ordered",
    "Panel",
    "Play",
    "PublicEvent",
    "Roll",
    "Several",
    "Sheet",
    "SheetFormat",
    "SoloRules",
    "System",
    "Tactics",
    "Tested",
    "Verb",
    "Vocabulary",
    "Voice",
    "Who",
    "change_to",
    "changed",
    "fire",
    "hurt",
    "next_",
    "one_of",
    "parse_dice",
    "pips",
    "restore",
    "standard_words",
    "verb",
    "whole",
]
