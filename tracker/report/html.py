"""The recap as one web page that needs no other file, and runs no script."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from tracker.report.charts import d20_chart, health_chart
from tracker.report.recap import Chapter, Entry, Passage, Recap
from tracker.report.totals import HEADINGS, folded


def render(recap: Recap) -> str:
    style = (files("tracker.report") / "page.css").read_text(encoding="utf-8")
    links = "".join(f'<a href="#fight-{each.fight.number}">{each.title}</a>' for each in recap.chapters)
    lines = [
        "<!doctype html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{escape(recap.title)}</title>",
        f"<style>\n{style}</style>",
        f"<header><p>{recap.system} · recap</p><h1>{escape(recap.title)}</h1>",
        f"<nav>{links}</nav></header>" if len(recap.chapters) > 1 else "</header>",
        *_journal(recap),
        *(line for chapter in recap.chapters for line in _story(chapter)),
        *(line for chapter in recap.chapters for line in _ledger(chapter, recap.unit)),
        "<footer>Recorded with Affray</footer>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def _journal(recap: Recap) -> Iterator[str]:
    if recap.journal:
        pages = (f"<h3>{escape(page.title)}</h3><p>{escape(page.text)}</p>" for page in recap.journal)
        yield f"<article><h2>Journal</h2>{''.join(pages)}</article>"


def _story(chapter: Chapter) -> Iterator[str]:
    yield f'<article id="fight-{chapter.fight.number}"><h2>{chapter.title}</h2><p>{escape(chapter.outcome)}</p>'
    yield f"<dl>{''.join(f'<dt>{label}</dt><dd>{escape(text)}</dd>' for label, text in chapter.story)}</dl>"
    if chart := health_chart(chapter):
        yield f"<figure>{chart}<figcaption>Each side's health. A ring marks a fall.</figcaption></figure>"
    yield "</article>"


def _ledger(chapter: Chapter, unit: str) -> Iterator[str]:
    yield f"<article><h2>Ledger: {chapter.title}</h2>"
    if chapter.totals:
        yield from _totals(chapter, unit)
    for passage in chapter.passages:
        yield from _passage(passage)
    yield "</article>"


def _totals(chapter: Chapter, unit: str) -> Iterator[str]:
    headings = "".join(f'<th scope="col">{heading}</th>' for heading in ("Name", *HEADINGS, "1 to 20"))
    yield f'<figure><div class="scrolls"><table><thead><tr>{headings}</tr></thead><tbody>'
    for each in folded(chapter.totals):
        cells = "".join(_cell(cell) for cell in each.cells())
        name = f'<th scope="row">{escape(each.name)}</th>'
        yield f'<tr class="{escape(each.side)}">{name}{cells}<td>{d20_chart(each.faces)}</td></tr>'
    caption = f"Dealt and taken count {unit}. A fair d20 has a mean of 10.5."
    yield f"</tbody></table></div><figcaption>{caption}</figcaption></figure>"


def _cell(value: object) -> str:
    return f"<td>{escape(str(value))}</td>" if value else f'<td class="dim">{"–" if value is None else 0}</td>'


def _passage(passage: Passage) -> Iterator[str]:
    yield f"<section><h3>{passage.title}</h3>"
    for turn in passage.turns:
        entries = "".join(map(_entry, turn.entries)) or '<li class="dim">Nothing was logged.</li>'
        who = f'<h4 class="{escape(turn.side)}">{escape(turn.who)}</h4>' if turn.who else ""
        yield f'<div class="turn">{who}<ul>{entries}</ul></div>'
    yield "</section>"


def _entry(entry: Entry) -> str:
    return f'<li class="{"note" if entry.note else entry.line.tone}">{escape(entry.line.text)}</li>'
