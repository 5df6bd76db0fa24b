"""The recap as Markdown, for a campaign wiki."""

import re
from collections.abc import Iterable, Iterator

from tracker.report.recap import Chapter, Entry, Recap
from tracker.report.totals import HEADINGS, folded

# What CommonMark or a common wiki could read as markup, a tag, a template, an emoji, maths or a bare link.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$^{}%@]|=(?==)|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip())).translate(_ENTITIES)


def render(recap: Recap) -> str:
    blocks = [f"# {escape(recap.title)}", recap.system]
    blocks += [block for page in recap.journal for block in (f"## {escape(page.title)}", escape(page.text))]
    blocks += [block for chapter in recap.chapters for block in _story(chapter)]
    blocks += [block for chapter in recap.chapters for block in _ledger(chapter, recap.unit)]
    return "\n\n".join(blocks) + "\n"


def _story(chapter: Chapter) -> Iterator[str]:
    yield f"## {chapter.title}"
    yield escape(chapter.outcome)
    if chapter.story:
        yield "\n".join(f"- **{label}:** {escape(text)}" for label, text in chapter.story)


def _ledger(chapter: Chapter, unit: str) -> Iterator[str]:
    yield f"## Ledger: {chapter.title}"
    for passage in chapter.passages:
        yield f"### {passage.title}"
        lines = []
        for turn in passage.turns:
            lines += [f"- **{escape(turn.who)}**"] * bool(turn.who)
            lines += [f"{'  ' * bool(turn.who)}- {_entry(entry)}" for entry in turn.entries]
        yield "\n".join(lines) or "Nothing was logged."
    if chapter.totals:
        yield "### Totals"
        rows = [_row([escape(each.name), *each.cells()]) for each in folded(chapter.totals)]
        yield "\n".join([_row(["Name", *HEADINGS]), _row(["---", "---", *["--:"] * (len(HEADINGS) - 1)]), *rows])
        yield f"Dealt and taken count {unit}. A fair d20 has a mean of 10.5."


def _entry(entry: Entry) -> str:
    return f"**Note:** {escape(entry.line.text)}" if entry.note else escape(entry.line.text)


def _row(cells: Iterable[object]) -> str:
    return f"| {' | '.join('–' if cell is None else str(cell) for cell in cells)} |"
