"""What a file that no importer reads seems to be, and what to do about it."""

import re

from rules.core.text import clean, listed, shorten
from saves.importers.base import Source
from saves.importers.records import any_has, records

_PASTE = "copy a stat block's text from it, and paste that into the screen or a text file"
_BINARY = (
    (re.compile(rb"%PDF"), f"it is a PDF: {_PASTE}"),
    (
        re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP", re.S),
        "it is a picture: type or paste the stat block as text",
    ),
    (re.compile(rb"\xd0\xcf\x11\xe0"), "it is an old or locked Office file: save it as .xlsx, CSV or plain text"),
    (
        re.compile(rb"PK\x03\x04.{26}mimetype.{0,80}spreadsheet", re.S),
        "it is an .ods spreadsheet: save it as .xlsx or CSV",
    ),
    (
        re.compile(rb"PK\x03\x04.*(?:word/document|opendocument\.text)", re.S),
        f"it is a word processor's document: {_PASTE}",
    ),
    (re.compile(rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!"), "it is an archive: unpack it, and import the folder"),
    (re.compile(rb"SQLite format"), "it is a database: export the creatures from the app that made it"),
    (re.compile(rb"\{\\rtf"), "it is rich text: save it as plain text"),
)
# The paths that give each kind of JSON away.
_JSON = (
    (("system.attributes", "items"), "a Foundry actor of another game: only dnd5e actors are read"),
    (("system.description", "type"), "a Foundry item: export the actor that has it"),
    (("oldId|attribs|character.attribs",), f"a Roll20 export: {_PASTE}"),
    (("build.ancestry",), "a Pathfinder character, and no system here plays that game"),
    (("_meta|spell|item|class|adventure|monsterFluff",), "a 5etools file with no monsters: import a bestiary file"),
    (("success", "message"), "a site's error message: a D&D Beyond character must be public before you save it"),
    (("parent", "model"), "a part of Open5e's data: keep it beside its Creature.json, and import that"),
)
_AS_TEXT = "a stat block needs a name, an armour class and hit points"


def binary_kind(data: bytes) -> str:
    """Why a file is not text to be read, if it is of a kind that we know."""
    return next((why for opening, why in _BINARY if opening.match(data)), "")


def unknown_kind(source: Source) -> str:
    if not source.text.strip():
        return "it is empty"
    if kind := next((kind for paths, kind in _JSON if any_has(source, *paths)), ""):
        return f"it seems to be {kind}"
    unread = "it holds no creatures in a format that Affray reads"
    if source.json is not None:
        fields = next((list(each) for each in records(source) if isinstance(each, dict)), [])
        named = f" with the fields {listed(shorten(clean(each), 20) for each in fields[:5])}" * bool(fields)
        return f"{unread}. It is JSON{named}: export them as text or CSV instead"
    if source.text.lstrip().startswith("<"):
        return f"{unread}. It is a web page or XML: {_PASTE}"
    return f"{unread}. As text, {_AS_TEXT}, with English labels"
