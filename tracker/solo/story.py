"""A delve between its fights: what has happened, how the party stands, and the choices."""

from collections.abc import Sequence

from rules.core.delve import GOING, MOST_MARKS, Delve
from rules.core.encounter import PARTY, AnyCombatant
from rules.core.game import Game
from rules.core.log import LogLine, narrate
from rules.core.loot import counted
from rules.core.options import OptionSet
from rules.core.roster import Added, Removed
from rules.core.text import listed
from rules.core.turns import FightEnded
from rules.core.views import Offer, bar
from rules.core.xp import LevelEarned
from rules.core.zone_verbs import FieldLaid, Placed
from rules.solo.delve.events import DelveBegan, SceneBegan
from rules.solo.quick_fight import PartyRefreshed
from tracker.ui.bars import key_name
from tracker.ui.drawing import Row, beside, box, fit, flow, inside, restyle, spread, width_of, wrap, wrap_all

# The page shows the party and the foes as they are, so their comings and goings would only crowd the story.
_UNTOLD = (Added, Removed, FieldLaid, Placed, OptionSet, LevelEarned, PartyRefreshed)
_OPENERS = (DelveBegan, SceneBegan, FightEnded)
_WIDEST, _SIDE, _BAR = 120, 30, 6


def draw(game: Game, delve: Delve, offers: Sequence[Offer], width: int, height: int) -> list[Row]:
    margin, width = [(" " * (max(0, width - _WIDEST) // 2), "plain")], min(width, _WIDEST)
    choices = _choices(delve, offers, inside(width))[: height // 2]
    upper, side = height - len(choices) - 2, min(_SIDE + (width - 80) // 4, width // 2)
    story = _story(game, inside(width - side))[-max(1, upper - 2) :]
    rows = [
        *beside(box(delve.theme.title, story, width - side, upper), _side(game, delve, side, upper)),
        *box("What now?", choices, width, len(choices) + 2, lit=True),
    ]
    return [[*margin, *row] for row in rows]


def _since_the_scene_opened(game: Game) -> list[LogLine]:
    timeline = game.timeline
    numbers = range(len(timeline), 0, -1)
    first = next((n for n in numbers if any(isinstance(each, _OPENERS) for each in timeline.steps[n - 1].events)), 1)
    lines: list[LogLine] = []
    for _, step, state in timeline.walk(first):
        for event in step.events:
            if isinstance(event, DelveBegan):
                lines.clear()
            elif not isinstance(event, _UNTOLD):
                lines += narrate(state, [event])
            state = event.apply(state)
    return [line for line in lines if line.tone != "dim"]


def _story(game: Game, width: int) -> list[Row]:
    rows: list[Row] = []
    for line in _since_the_scene_opened(game):
        if line.heading:
            rows += [*[[]] * bool(rows), [(line.text, "strong"), (" " + "─" * (width - len(line.text) - 1), "border")]]
        else:
            first, *rest = wrap([(line.text, line.tone)], width)
            # Prose reads better without the indent that a log gives it.
            rows += [first, *(row[1:] for row in rest)]
    return rows


def _member(game: Game, one: AnyCombatant, width: int) -> Row:
    health = game.system.health(one)
    share = health.share or 0
    if not one.fighting:
        return spread([(one.name, "dim")], [(one.sheet.status, "bad")], width)
    tone = "good" if share > 0.75 else "warn" if share > 0.4 else "bad"
    figures = [(f" {health.figures} ", "plain")] if health.bar else []
    return spread([(one.name, "plain")], [*figures, (bar(share, _BAR), tone)], width)


def _side(game: Game, delve: Delve, width: int, height: int) -> list[Row]:
    state, room = game.state, inside(width)
    party = [_member(game, one, room) for one in state.present() if one.side == PARTY]
    route = "●" * (delve.scene - 1) + "◉" + "○" * (delve.scenes - delve.scene)
    clock = "■" * delve.marks + "□" * (MOST_MARKS - delve.marks)
    facts: list[Row] = [
        spread([(f"Scene {delve.scene} of {delve.scenes}", "plain")], [(route, "accent")], room),
        spread([(delve.theme.clock, "plain")], [(clock, "warn")], room),
    ]
    notes: list[Row] = []
    if foes := counted(one.kind for one in state.present() if one.side != PARTY):
        notes.append([("Foes: ", "dim"), (listed(foes), "warn")])
    if delve.feature and foes:
        notes.append([(f"{delve.feature.zone}: ", "dim"), (delve.feature.text, "plain")])
    if state.loot:
        notes.append([("Loot: ", "dim"), (listed(counted(state.loot)), "plain")])
    if delve.ending == GOING:
        notes += [[("You know a way in unseen", "good")]] * delve.knows_secret + [[(delve.theme.goal, "dim")]]
    top = min(len(party) + 2, height // 2)
    return [
        *box("Party", party, width, top),
        *box(delve.difficulty.capitalize(), [*facts, *wrap_all(notes, room)], width, height - top),
    ]


def _choices(delve: Delve, offers: Sequence[Offer], width: int) -> list[Row]:
    """The default is marked. With no choices posed, the offers take their place."""
    if not delve.choices:
        return flow(([(f"{key_name(offer.key)} ", "accent"), (offer.label, "plain")] for offer in offers), width)
    labels: list[Row] = [
        [(f"{'⏎' if each.default else ' '} {number} ", "accent"), (f"{each.label}  ", "plain")]
        for number, each in enumerate(delve.choices, 1)
    ]
    rows: list[Row] = []
    for label, choice in zip(labels, delve.choices, strict=True):
        column = max(width_of(label), min(max(map(width_of, labels)), width - len(choice.detail)))
        row = fit([*fit(label, column), (choice.detail, "dim")], width)
        rows.append(restyle(row, "selected") if choice.default else row)
    return rows
