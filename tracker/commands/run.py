"""`affray run`: commands in, replies out, and no screen."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rules.core.errors import Refusal
from rules.core.text import clean
from saves.by_name import find_save
from saves.errors import SaveError
from saves.files import read_bytes
from saves.live_game import LiveGame
from saves.plaintext import decode, with_bare_newlines
from tracker.commands.failure import fail
from tracker.commands.system_argument import add_system_flag
from tracker.ui.bugs import log_bug


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("save", type=find_save, metavar="SAVE", help="the save to open, or create")
    parser.add_argument("script", nargs="?", default="-", metavar="SCRIPT", help="one command to a line")
    add_system_flag(parser, "the rules for a new save")
    parser.add_argument("--seed", type=int, metavar="N", help="the dice for a new save")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each command")
    parser.add_argument("--keep-going", action="store_true", help="carry on after a refusal")


def main(arguments: Namespace) -> int:
    lines = _standard_input() if arguments.script == "-" else _script(Path(arguments.script))
    status = 0
    with LiveGame(arguments.save, arguments.system, arguments.seed) as save:
        if save.notice:
            print(f"affray: {save.notice}", file=sys.stderr)
        for number, line in enumerate(lines, 1):
            if (text := clean(line).strip()) and not text.startswith("#"):
                reply = _reply(save, text)
                _show(reply, as_json=arguments.json)
                if not reply["ok"]:
                    status = fail(f"line {number}: {reply['error']}")
                    if not arguments.keep_going:
                        break
    return status


def _script(path: Path) -> Iterator[str]:
    return iter(with_bare_newlines(decode(read_bytes(path), str(path))).split("\n"))


def _standard_input() -> Iterator[str]:
    # Line by line, so that a program can wait for each reply before it sends the next command.
    return (decode(line, "standard input") for line in sys.stdin.buffer)


def _reply(save: LiveGame, text: str) -> dict[str, Any]:
    try:
        decision = save.run(text)
    except Exception as error:
        why = str(error) if isinstance(error, Refusal | SaveError) else log_bug(error)
        return {"ok": False, "step": len(save.game.timeline), "error": why}
    log = [line.text for line in decision.log]
    return {"ok": True, "step": len(save.game.timeline), "log": log, "result": decision.result}


def _show(reply: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(reply), flush=True)
    elif reply["ok"] and (reply["log"] or reply["result"]):
        print("\n".join(reply["log"]) or json.dumps(reply["result"], ensure_ascii=False, indent=2), flush=True)
