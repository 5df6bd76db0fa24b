"""A creature as text to edit, and back. Only what was edited changes."""

import textwrap
from contextlib import suppress

from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.library.key_values import KeyValues, merged
from rules.core.system import AnySystem
from saves.errors import SaveError
from saves.importers import own_toml
from saves.importers.base import Skipped, Source

_NAME = "the text"
_WIDTH = 78


def as_text(system: AnySystem, creature: Creature) -> str:
    """TOML, followed by a comment on each key that it does not use yet."""
    form = KeyValues(system)
    used = form.written(creature)
    spare = (
        textwrap.fill(
            f"{key.name:17} {key.help}".replace("`", ""), _WIDTH, initial_indent="# ", subsequent_indent=f"{'#':20}"
        )
        for key in form.keys.values()
        if key.name not in used
    )
    advice = "# Save and close to keep it. Under a new name it becomes a second creature."
    return "\n".join((advice, own_toml.write(form, creature), "# Other keys:", *spare, ""))


def from_text(system: AnySystem, text: str, original: Creature) -> Creature:
    """Raises `NotUnderstood`, naming the line."""
    after = _read(system, text)
    with suppress(NotUnderstood):
        after = merged(original, _read(system, as_text(system, original)), after)
    return after


def _read(system: AnySystem, text: str) -> Creature:
    try:
        found = list(own_toml.read(Source(_NAME, text, system.name)))
    except SaveError as error:
        raise NotUnderstood(str(error).partition(": ")[2]) from None
    for each in found:
        if isinstance(each, Skipped):
            raise NotUnderstood(f"{each.where.partition(' (')[0]}: {each.why}")
    creatures = [each for each in found if isinstance(each, Creature)]
    if len(creatures) > 1:
        raise NotUnderstood(f"it holds {len(creatures)} creatures, and only one can be edited at a time")
    return creatures[0]
