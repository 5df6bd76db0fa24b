"""The reference pages of the docs, written from the verb and key tables: `python -m tracker.reference docs`."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from rules.core.features.vocabulary import Vocabulary
from rules.core.roster import CORE_KEYS
from rules.core.system import AnySystem
from rules.core.verbs import Key
from rules.registry import SYSTEMS, load_system
from tracker.fight.help import FIXED_KEYS
from tracker.fight.keymap import Keymap
from tracker.ui.bars import key_name
from tracker.wiring import ACTIONS

_GENERATED = "<!-- Written by `python -m tracker.reference docs`. Change the tables in the code, not this page. -->"
_HEADS = {
    "Actions": ("Command", "Key", "What it does", "Cost"),
    "With any action": ("Word", "What it does"),
    "Other commands": ("Command", "Key", "What it does"),
    "Keys of `pc`, `add` and `set`": ("Key", "Meaning"),
    "Options": ("Option", "Default", "Meaning"),
}


def _table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    body = "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
    return f"## {title}\n\n{body}\n" if len(lines) > 2 else ""


def _code(*texts: str) -> str:
    return " ".join(f"`{text}`" for text in texts if text)


def _key_rows(keys: Iterable[Key]) -> list[list[str]]:
    return [[_code(key.usage()), key.help] for key in keys]


def _command_tables(system: AnySystem) -> dict[str, list[list[str]]]:
    """A system's rows for each of `_HEADS`."""
    keymap = Keymap(system, ACTIONS, {})
    verbs = sorted((verb for name, verb in system.verbs.items() if name == verb.name), key=lambda verb: verb.name)
    actions, others = [], []
    for verb in verbs:
        also = f" Also {_code(*verb.aliases)}." if verb.aliases else ""
        row = [_code(verb.usage()), _code(*keymap.keys_of(verb)), verb.help + also]
        if verb.cost:
            actions.append([*row, verb.cost])
        else:
            others.append(row)
    options = [
        [_code(f"{each.name}={each.kind.label}"), _code(each.default) + " (house)" * each.house, each.help]
        for each in system.options.values()
    ]
    tables = (actions, _key_rows(system.riders), others, _key_rows((*system.keys, *CORE_KEYS)), options)
    return dict(zip(_HEADS, tables, strict=True))


def _commands_page(title: str, opening: str, tables: Mapping[str, Sequence[Sequence[str]]]) -> str:
    parts = (
        f"# {title}\n\n{_GENERATED}\n",
        f"{opening}\n",
        *(_table(t, _HEADS[t], rows) for t, rows in tables.items()),
    )
    return "\n".join(filter(None, parts))


def commands_pages() -> dict[str, str]:
    """A page for what is the same in every system, and one for the rest of each."""
    by_system = {name: _command_tables(load_system(name)) for name in SYSTEMS}
    first, *others = by_system.values()
    common = {
        title: [row for row in rows if all(row in each[title] for each in others)] for title, rows in first.items()
    }
    opening = f"[The command language](../language.md) explains the notation. Each system adds more: {_links('')}."
    pages = {"commands/common.md": _commands_page("Commands in every system", opening, common)}
    for name, tables in by_system.items():
        system = load_system(name).title
        own = {title: [row for row in rows if row not in common[title]] for title, rows in tables.items()}
        opening = f"These add to [the commands in every system](common.md). [{system}](../{name}.md) has the rules."
        pages[f"commands/{name}.md"] = _commands_page(f"{system} commands", opening, own)
    return pages


def _links(folder: str) -> str:
    return ", ".join(f"[{load_system(name).title}]({folder}{name}.md)" for name in SYSTEMS)


def keys_page() -> str:
    tables = [load_system(name).verbs for name in SYSTEMS]
    shared = [verb for name, verb in tables[0].items() if name == verb.name and verb.key]
    shared = [verb for verb in shared if all(verb.name in each and each[verb.name].key == verb.key for each in tables)]
    screen = [[_code(*map(key_name, action.keys)), _code(action.name), action.help] for action in ACTIONS]
    parts = (
        f"# Keys\n\n{_GENERATED}\n",
        "A key that needs more opens the command line with the command begun. "
        f"Each system adds keys of its own: {_links('commands/')}.\n",
        _table(
            "Commands in every system",
            ("Key", "Name", "What it does"),
            ([_code(v.key), _code(v.name), v.help] for v in shared),
        ),
        _table(
            "The screen", ("Key", "Name", "What it does"), [*([keys, "", does] for keys, does in FIXED_KEYS), *screen]
        ),
    )
    return "\n".join(parts)


def _words_of(words: Vocabulary) -> dict[str, list[str]]:
    return {
        "Subjects": list(words.subjects),
        "Kinds": list(words.kinds),
        "Moments": list(words.moments),
        "Grants": [term.pattern for term in words.grants],
        "Facts, after `if` or `unless`": [term.pattern for term in words.facts],
        "Outcomes": [term.pattern for term in words.outcomes],
        "Quantities, in an amount": list(words.quantities),
    }


def words_page() -> str:
    parts = [
        f"# Words of the effects language\n\n{_GENERATED}\n",
        "[Effects](../effects.md) explains how they combine. As you type a line, the preview says what it means.\n",
    ]
    for system in map(load_system, SYSTEMS):
        groups = _words_of(system.vocabulary).items()
        rows = [[group, " · ".join(map(_code, sorted(set(words))))] for group, words in groups if words]
        parts.append(_table(system.title, ("Part", "Words"), rows))
    return "\n".join(filter(None, parts))


def pages() -> dict[str, str]:
    """Each page's text, by its path under docs."""
    return {"keys.md": keys_page(), "commands/effects.md": words_page(), **commands_pages()}


if __name__ == "__main__":
    for name, text in pages().items():
        page = Path(sys.argv[1], name)
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, encoding="utf-8", newline="\n")
