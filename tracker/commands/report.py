"""`affray report`: write the recap of a save."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rules.core.errors import NotUnderstood
from saves.by_name import find_save
from saves.errors import SaveError
from saves.files import write_whole
from saves.load import load_game
from tracker.report import csv, html, markdown
from tracker.report.recap import recap

FORMATS = {"md": markdown.render, "html": html.render, "csv": csv.render}
_KINDS_BY_SUFFIX = {"": "md", "txt": "md", "markdown": "md", "htm": "html", **{kind: kind for kind in FORMATS}}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("save", type=find_save, metavar="SAVE", help="the save, which may be open elsewhere")
    parser.add_argument("--format", type=str.lower, choices=FORMATS, help="by default md, or as FILE's name ends")
    parser.add_argument("--fight", type=int, metavar="N", help="only this fight, counting from 1")
    parser.add_argument("--log", action="store_true", help="in csv, list the log in place of the totals")
    parser.add_argument("--players", action="store_true", help="leave out all that affray watch keeps secret")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here, and not to standard output")


def main(arguments: Namespace) -> int:
    output: Path | None = arguments.output
    suffix = output.suffix.lower().lstrip(".") if output else ""
    kind = arguments.format or _KINDS_BY_SUFFIX.get(suffix)
    if kind is None:
        raise NotUnderstood(f"A report cannot be a .{suffix} file: end it in .md, .html or .csv, or give --format")
    if arguments.log and kind != "csv":
        raise NotUnderstood("--log is for --format csv: the other formats hold the log already")
    story = recap(load_game(arguments.save), arguments.save.stem, arguments.fight, for_players=arguments.players)
    text = (csv.render_log if arguments.log else FORMATS[kind])(story)
    if output is None:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    elif suffix == "json" or (output.exists() and output.samefile(arguments.save)):
        raise SaveError(f"{output} is a name for a save: end it in .{kind}")
    else:
        # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
        write_whole(output, text.encode("utf-8-sig" if kind == "csv" else "utf-8"))
    return 0
