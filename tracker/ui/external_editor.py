"""Opening the user's own text editor."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.core.errors import NotUnderstood
from saves.errors import SaveError, explain
from saves.files import read_bytes, write_whole
from saves.folders import file_stem
from saves.plaintext import decode
from tracker.ui.stack import ScreenStack

_USUAL = ("notepad",) if os.name == "nt" else ("nano", "vi")


def _command() -> list[str]:
    chosen = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    chosen = chosen or next(filter(shutil.which, _USUAL), "")
    if not chosen:
        raise NotUnderstood("There is no editor to open: set EDITOR to the command for yours")
    try:
        words = [chosen] if shutil.which(chosen) else shlex.split(chosen, posix=os.name != "nt")
    except ValueError:
        raise NotUnderstood(f"Cannot run the editor {chosen}: a quote is not closed") from None
    program, *arguments = (word.strip('"') for word in words)
    # On Windows this finds `code.cmd` for `code`.
    return [shutil.which(program) or program, *arguments]


def edit_file(stack: ScreenStack, path: Path) -> None:
    command, failure = _command(), ""
    # Nothing may be raised while the screen is suspended, or it would not come back.
    with stack.suspend():
        try:
            status = subprocess.run([*command, str(path)], check=False).returncode
            failure = f"The editor {command[0]} stopped with status {status}" if status else ""
        except OSError as error:
            failure = f"Cannot run the editor {command[0]}: {explain(error)}. Set EDITOR to the command for yours"
        except KeyboardInterrupt:
            failure = "The editor was interrupted"
    if failure:
        raise NotUnderstood(failure)


def edit_text(stack: ScreenStack, text: str, name: str, suffix: str) -> str:
    try:
        scratch = TemporaryDirectory(prefix="affray-", ignore_cleanup_errors=True)
    except OSError as error:
        raise SaveError(f"Cannot make a file to edit: {explain(error)}") from None
    with scratch as folder:
        path = Path(folder, file_stem(name) + suffix)
        write_whole(path, text.replace("\n", os.linesep).encode())
        edit_file(stack, path)
        return decode(read_bytes(path), path.name).replace("\r\n", "\n")
