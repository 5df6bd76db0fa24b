"""What one hero's player may see and do, from the system's own views of the masked state."""

import re
from collections.abc import Iterable
from functools import cached_property

from rules.core.encounter import PARTY, AnyCombatant, AnyEncounter, Id
from rules.core.errors import Question, Refusal
from rules.core.game import Game
from rules.core.language.kinds import Scope
from rules.core.language.lexer import before_colon
from rules.core.library.creature_store import CreatureStore
from rules.core.odds.preview import Preview
from rules.core.text import fold
from rules.core.timeline import Timeline
from rules.core.views import NO_BREAK, Line, Offer
from tracker.panes.budget import affordable
from tracker.panes.combatant import earnings
from tracker.share.forms import Form, form_for
from tracker.share.masking import masked, untagged
from tracker.views.public import PublicView, Secrets

# These cost nothing, so no budget lists them.
_FREE_VERBS = ("damage", "heal")
# This changes a ruling that has been made.
_GMS_VERBS = ("revise",)
_SHORTCUT_KEY = re.compile(r"[\d·] ")
_DIFFICULTY = re.compile(r",?\s?\bDC\s\d+")


def heroes(state: AnyEncounter) -> list[AnyCombatant]:
    """Those whom a phone may hold."""
    return [one for one in state.combatants.values() if one.hero and one.side == PARTY and one.seen]


class HeroView:
    def __init__(self, game: Game, public: PublicView, who: Id) -> None:
        self._system = game.system
        self._true_state = game.state
        self._is_secret = Secrets(game.state).named_in
        self._secret_conditions = {
            fold(effect.name) for one in game.state.combatants.values() for effect in one.effects if effect.secret
        }
        up = next((one.id for one in game.state.combatants.values() if one.name == public.up), None)
        self._state = masked(game.system, game.state, up)
        self.hero = self._state[who]
        self.figure = next(figure for figure in public.figures if figure.name == self.hero.name)
        # A new store, because the library's connection belongs to the screen's thread.
        self.scope = Scope(game.system, self._state, CreatureStore(), who)

    @property
    def sheet(self) -> list[Line]:
        lines = self._system.sheet_lines(untagged(self._state), self.hero)
        return self._fit_to_show([*lines, *earnings(self._system, self.hero)])

    @property
    def budget(self) -> list[Line]:
        in_a_fight = self._state.round
        return self._fit_to_show(self._system.budget_lines(untagged(self._state), self.hero)) if in_a_fight else []

    def _fit_to_show(self, lines: Iterable[Line]) -> list[Line]:
        shown: list[Line] = []
        for line in lines:
            if not line or self._is_secret("".join(text for text, _ in line)):
                continue
            if line[0][0] in self.hero.conditions:
                # What it takes to shake a condition off is a foe's number.
                line = [(_DIFFICULTY.sub("", text), tone) for text, tone in line]
            spans = line[1:] if _SHORTCUT_KEY.fullmatch(line[0][0]) else line
            shown.append([(re.sub(rf"([^,]+){NO_BREAK}\(\1\)", r"\1", text), tone) for text, tone in spans])
        return shown

    def asks(self, question: Question) -> str:
        """A question's prompt, as this player may read it."""
        prompt = question.prompt.rpartition(": ")[0] if len(question.who) > 1 else question.prompt
        prompt = _DIFFICULTY.sub("", prompt)
        if self._is_secret(prompt):
            return "Your roll"
        for name in self._secret_conditions:
            prompt = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "something", prompt, flags=re.I)
        return prompt.removeprefix(f"{self.hero.name}, ").rstrip("?")

    @cached_property
    def forms(self) -> dict[str, dict[str, Form]]:
        """By group and label: the hero's `offers` at any time, and on their turn `usual`, `more` and `end`."""
        system, state, hero = self._system, self._state, self.hero
        offers = system.offers_to(self._true_state, hero.id)
        groups = {"offers": self._offered(each for each in offers if not self._tells_of_a_secret(each))}
        if self.figure.is_up:
            actions = [verb.name for verb in affordable(system, state, hero) if verb.name not in _GMS_VERBS]
            usual = [name for name in system.hinted if name in actions or name in _FREE_VERBS]
            groups |= {
                "usual": [*self._offered(system.shortcuts(state, hero)), *map(self._for_verb, usual)],
                "more": [self._for_verb(name) for name in actions if name not in usual],
                "end": [form_for("End turn", "next", self.scope, self._is_secret)],
            }
        return {group: {form.label: form for form in forms} for group, forms in groups.items()}

    def _tells_of_a_secret(self, offer: Offer) -> bool:
        return any(name in fold(offer.label) for name in self._secret_conditions)

    def _for_verb(self, name: str) -> Form:
        return form_for(name.capitalize().replace("-", " "), name, self.scope, self._is_secret)

    def _offered(self, offers: Iterable[Offer]) -> list[Form]:
        forms = []
        for offer in offers:
            label = (offer.public_label or offer.label).removeprefix(f"{self.hero.name}: ")
            if not self._is_secret(label):
                command = offer.command[actor[1] :] if (actor := before_colon(offer.command)) else offer.command
                label = label[:1].upper() + label[1:]
                forms.append(form_for(label, command, self.scope, self._is_secret, ready=offer.ready))
        return forms

    def objection(self, command: str) -> str:
        """Why the rules refuse a command, if that can be told from what the players know."""
        game = Game(self._system)
        game.timeline = Timeline(self._state)
        why = objection(game, command)
        return "The rules do not allow that now" if self._is_secret(why) else why


def objection(game: Game, command: str) -> str:
    """Why a command is refused before any die falls, or nothing."""
    try:
        Preview(game, command)
    except Refusal as refusal:
        return str(refusal)
    return ""
