"""Each verb is declared once, as a decorated handler. Parsing, completion, help and the docs all read that.

The handler's signature is the grammar. After `play`, positional parameters are the arguments, and may also be
given as `name=value`. Keyword-only ones are `name=value`, or flags if they are `bool`. Underscores are typed as
hyphens, and a trailing one is dropped, so `with_` is `with=`.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin

from attrs import define, field, frozen

from rules.core.encounter import Id
from rules.core.language.kinds import Kind

if TYPE_CHECKING:
    from rules.core.system import AnySystem


Handler = Callable[..., Any]
# A step changes the fight, a query only answers, and a history verb is handed the timeline to act on.
Role = Literal["step", "query", "history"]


@frozen
class Key:
    """A `name=value` that a verb accepts, or a flag if it has no kind."""

    name: str
    kind: Kind | None
    help: str = ""
    # Repeated values are gathered into a tuple.
    repeats: bool = False

    def usage(self) -> str:
        return f"{self.name}={self.kind.label}" if self.kind else self.name


@frozen
class KeyTable:
    """Marks a parameter that gathers, by name, the values of keys that vary with the system."""

    keys: Callable[["AnySystem"], Sequence[Key]]


@frozen
class Parameter:
    name: str
    python_name: str
    kind: Kind | None
    positional: bool
    required: bool

    def usage(self) -> str:
        if self.kind is None:
            return f"[{self.name}]"
        shown = f"{self.name}={self.kind.label}"
        if self.positional:
            # A label as vague as N says less than the parameter's own name.
            shown = self.name.upper() if self.kind.label in ("N", "DICE") else self.kind.label
        return shown if self.required else f"[{shown}]"


@frozen(slots=False, eq=False)
class Verb:
    name: str
    help: str
    handler: Handler
    # What it takes from the actor's budget, in the system's words. A verb with a cost is an action.
    cost: str = ""
    aliases: tuple[str, ...] = ()
    # The key that gives it on the screen, and whether that key fills in the selected combatants.
    key: str = ""
    on_selection: bool = False
    role: Role = "step"
    # Its key opens the command line even though no argument is required.
    opens_line: bool = False

    @cached_property
    def _declared(self) -> list[tuple[inspect.Parameter, Any]]:
        declared = list(inspect.signature(self.handler, eval_str=True).parameters.values())[1:]
        return [(parameter, _marker(parameter.annotation)) for parameter in declared]

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(
            Parameter(
                name=declared.name.rstrip("_").replace("_", "-"),
                python_name=declared.name,
                kind=marker,
                positional=declared.kind is not declared.KEYWORD_ONLY,
                required=declared.default is declared.empty,
            )
            for declared, marker in self._declared
            if not isinstance(marker, KeyTable)
        )

    @cached_property
    def key_table(self) -> tuple[str, KeyTable] | None:
        return next(((p.name, marker) for p, marker in self._declared if isinstance(marker, KeyTable)), None)

    def usage(self) -> str:
        shown = [parameter.usage() for parameter in self.parameters]
        return " ".join([self.name, *shown, *(["[key=value…]"] if self.key_table else [])])


def _marker(annotation: Any) -> Kind | KeyTable | None:
    if annotation is bool:
        return None
    for candidate in (annotation, *get_args(annotation)):
        if get_origin(candidate) is Annotated:
            marker: Kind | KeyTable = get_args(candidate)[-1]
            return marker
    raise TypeError(f"{annotation} does not say what kind of argument it is")


def verb(
    name: str,
    help: str,
    *,
    cost: str = "",
    aliases: tuple[str, ...] = (),
    key: str = "",
    on_selection: bool = False,
    role: Role = "step",
    opens_line: bool = False,
) -> Callable[[Handler], Verb]:
    return lambda handler: Verb(name, help, handler, cost, aliases, key, on_selection, role, opens_line)


@frozen(slots=False)
class Command:
    """A verb with its arguments read. Programs may build one directly, with the handler's parameter names."""

    verb: Verb
    arguments: Mapping[str, Any] = field(factory=dict)
    # Those named before the colon. With none, the actor is whoever is up.
    actors: tuple[Id, ...] = ()
    # The values of the system's `riders`, which any action accepts.
    riders: Mapping[str, Any] = field(factory=dict)
    faces: tuple[int, ...] = ()
    force: bool = False


class Deferred(Sequence[Command]):
    """Commands that are listed only if someone looks. A simulation asks who must decide far more often than that."""

    def __init__(self, listing: Callable[..., Sequence[Command]], *arguments: Any) -> None:
        self._listing = listing
        self._arguments = arguments

    @cached_property
    def _commands(self) -> Sequence[Command]:
        return self._listing(*self._arguments)

    def __len__(self) -> int:
        return len(self._commands)

    def __getitem__(self, index: Any) -> Any:
        return self._commands[index]


@define
class Choices:
    """Who must decide now, and commands that the rules will accept from them."""

    who: Id
    commands: Sequence[Command]
