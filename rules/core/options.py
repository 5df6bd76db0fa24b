"""Options: choices that a table makes once. They are events, so they are saved and undone."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import AnyEncounter
from rules.core.events import Event, Voice
from rules.core.language.kinds import Kind, one_of
from rules.core.verbs import Key, KeyTable
from rules.core.views import Tone

ON_OFF = one_of("on", "off", aliases={"yes": "on", "true": "on", "no": "off", "false": "off"})


@frozen
class Option:
    name: str
    default: str
    kind: Kind
    help: str
    # Our own default, where the published rules give none.
    house: bool = False

    def of(self, state: AnyEncounter) -> str:
        return state.options.get(self.name, self.default)

    def is_on(self, state: AnyEncounter) -> bool:
        return state.options.get(self.name, self.default) == "on"

    def number(self, state: AnyEncounter) -> int:
        return int(self.of(state))


PLAYERS_ROLL = Option("players-roll", "off", ON_OFF, "The screen asks for each roll that a hero would make.")
TRUST_PHONES = Option("trust-phones", "off", ON_OFF, "What players send from their phones is taken unasked.")


def has_no_gm(state: AnyEncounter) -> bool:
    """Whether this is a solo save, in which the rules do what a GM would be left to."""
    return state.options.get("solo", "off") != "off"


OptionValues = Annotated[
    Mapping[str, Any],
    KeyTable(lambda system: [Key(option.name, option.kind, option.help) for option in system.options.values()]),
]


@frozen
class OptionSet(Event):
    tag = "option-set"
    name: str
    value: str

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, options={**state.options, self.name: self.value})

    def tell(self, voice: Voice) -> str:
        return f"Option {self.name} is {self.value}"

    def tone(self) -> Tone:
        return "dim"
