"""What a new level leaves to the player, asked at the table. With nobody to ask, the usual is taken."""

from collections.abc import Sequence
from typing import Any

from rules.core.body import ABILITIES, ABILITY
from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.language.completion import ranked
from rules.core.text import either, fold, listed, shorten
from rules.londolon.heroes import builds
from rules.londolon.heroes.book import Book
from rules.londolon.heroes.career import options
from rules.londolon.heroes.keys import ListChange, styles
from rules.londolon.state import Fighter, LondolonPlay, LondolonSheet

_UNKNOWN_SCORES = LondolonSheet().scores


def _ask(play: LondolonPlay, one: Fighter, what: str, hint: str, usual: str) -> str:
    if play.answers is None or one.auto:
        return ""
    hint = f"{hint}. Enter {f'takes {usual}' if usual else 'leaves it for later'}"
    return fold(play.answers.to(f"{one.name}: {what}", f"{one.name}, {what}?", hint, ()) or "")


def _picked(answer: str, names: Sequence[str]) -> str:
    if not (fitting := ranked(answer.strip(), names)):
        raise NotUnderstood(f'"{shorten(answer)}" is not one of {either(names)}')
    return fitting[0]


def which_class(play: LondolonPlay, one: Fighter) -> str:
    names = [each.name for each in one.sheet.career.classes]
    answer = _ask(play, one, "a level in which class", either(names), names[-1]) if len(names) > 1 else ""
    return answer and _picked(answer, names)


def _scores(play: LondolonPlay, before: Fighter, after: Fighter) -> dict[str, int]:
    old, new = before.sheet, after.sheet
    if old.scores == _UNKNOWN_SCORES or builds.improvements(new.career) == builds.improvements(old.career):
        return {}
    usual = listed(f"{name.title()} {new.score(name)}" for name in ABILITIES if new.score(name) != old.score(name))
    answer = _ask(play, before, "ability score improvement", "`str` for +2, `str con` for +1 each, or `feat`", usual)
    if not answer:
        if not usual:
            play.emit(Remarked(f"{before.name} has an Ability Score Improvement to spend: set {before.tag} str=N"))
        return {}
    names = [] if answer == "feat" else [ABILITY.read(word, play.scope()) for word in answer.replace(",", " ").split()]
    if len(names) > builds.IMPROVEMENT:
        raise NotUnderstood("Name one ability, or two")
    scores = {name: old.score(name) + names.count(name) * builds.IMPROVEMENT // (len(names) or 1) for name in ABILITIES}
    if over := [name for name in names if scores[name] > builds.HIGHEST_SCORE]:
        raise NotUnderstood(f"{over[0].title()} cannot rise above {builds.HIGHEST_SCORE} this way")
    return scores


def _class_choices(play: LondolonPlay, book: Book, before: Fighter, after: Fighter) -> dict[str, Any]:
    career, keys = after.sheet.career, dict[str, Any]()
    risen = next((each for each in career.classes if each not in before.sheet.career.classes), None)
    if risen is None or (table := book.all("classes").get(risen.name)) is None:
        return keys
    if risen.level == table.get("subclass-level") and not risen.subclass:
        hint = "any name, though only those that are known here bring features"
        if answer := _ask(play, before, f"{risen.name} subclass", hint, book.subclass(risen.name, "")):
            keys["class"] = tuple(changed(each, subclass=answer) if each is risen else each for each in career.classes)
    if risen.level == table.get("style-level"):
        had = before.sheet.career.styles
        names = [name for name in table.get("styles", styles(book)) if name not in had]
        if answer := _ask(play, before, "fighting style", either(names), listed(career.styles[len(had) :])):
            keys["style"] = (*had, _picked(answer, names))
    return keys


def _features(play: LondolonPlay, book: Book, before: Fighter, after: Fighter) -> dict[str, ListChange]:
    had, earlier = before.sheet.career.features, options(book, before.sheet)
    taken, passed_over = list[str](), list[str]()
    for choice, (most, names) in options(book, after.sheet).items():
        if (more := most - earlier.get(choice, (0,))[0]) > 0:
            names = [name for name in names if name not in had]
            usual = [name for name in names if name in after.sheet.career.features or after.sheet.ability(name.title())]
            what = choice if more == 1 else f"{choice} ({more}, with commas)"
            if answer := _ask(play, before, what, either(names), listed(usual)):
                if len(picked := [_picked(word, names) for word in answer.split(",")]) > more:
                    raise NotUnderstood(f"That is {len(picked)}, and this level gives {more}")
                taken += picked
                passed_over += [name for name in usual if name not in picked]
    return {"features": ListChange(tuple(taken), tuple(passed_over), replaces=False)} if taken else {}


def chosen_keys(play: LondolonPlay, before: Fighter, after: Fighter) -> dict[str, Any]:
    """The keys that the answers come to. `after` is the hero as it would rise with no choice made."""
    book = Book(play.store)
    keys = _class_choices(play, book, before, after)
    if "class" in keys:
        # Another subclass has other options.
        after = changed(after, sheet=changed(after.sheet, career=changed(after.sheet.career, classes=keys["class"])))
    return {**keys, **_scores(play, before, after), **_features(play, book, before, after)}
