"""The one owner of a running game. A step is on disk before it takes effect, and before anyone is told of it."""

import json
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Self

from attrs import define, field

from rules.core.decision import Decision
from rules.core.encounter import Id
from rules.core.errors import AgainstRules, NotUnderstood, Question
from rules.core.game import Game
from rules.core.play import Answers
from rules.core.text import listed
from rules.core.timeline import Record
from rules.registry import DEFAULT_SYSTEM, load_system
from saves.codec import codec_for
from saves.errors import SaveError
from saves.file_format import lay_out, read_document
from saves.ids import check_ids
from saves.library.store import SaveLibrary
from saves.load import replay
from saves.settings import Settings
from saves.writer import SaveFile

_ROLL_IT = "-"


@define(eq=False)
class Order:
    """A command that a client has given, and the answers that it has had so far."""

    text: str
    answers: Mapping[str, str] = field(factory=dict)
    # What it is waiting to be told, while it is pending.
    question: Question | None = None
    # Where that question is for several, what some of them have said for themselves.
    said: dict[Id, str] = field(factory=dict)

    @property
    def awaited(self) -> list[Id]:
        """Those whose rolls are still wanted."""
        return [who for who in self.question.who if who not in self.said] if self.question else []


def _in_order(question: Question, said: Mapping[Id, str]) -> str:
    return " ".join(said.get(who, _ROLL_IT) for who in question.who)


class LiveGame:
    """Opens the save at `path`, or creates it with `system` and `seed`.

    Its clients `give` it orders, `answer` those that are `pending`, and `listen` for changes.
    """

    def __init__(self, path: Path, system: str | None = None, seed: int | None = None, *, create: bool = True) -> None:
        if not create and not path.exists():
            raise SaveError(f"Cannot open {path}: no such file")
        self._file = SaveFile(path)
        # Something that the user should be told about the opening.
        self.notice = ""
        self.pending: list[Order] = []
        self._listeners: list[Callable[[], object]] = []
        try:
            is_new = not path.exists()
            self.game = self._create(system or DEFAULT_SYSTEM, seed) if is_new else self._open(system)
            self.game.store = self.library = SaveLibrary(self.game.system, path)
            if is_new:
                self._set_default_options()
        except BaseException:
            self._file.close()
            raise

    def _set_default_options(self) -> None:
        settings = Settings()
        for command in settings.option_commands(self.game.system.name):
            self.run(command)
        self.notice = next(iter(settings.faults), "")

    def _create(self, system: str, seed: int | None) -> Game:
        game = Game(load_system(system), secrets.randbits(32) if seed is None else seed)
        self._file.begin(lay_out(system, game.seed, ()))
        return game

    def _open(self, system: str | None) -> Game:
        document = read_document(self.path, self._file.read())
        if system not in (None, document.system):
            raise SaveError(f"{self.path} is a save for {document.system}, not {system}")
        game = replay(document)
        self._file.begin(None if document.in_order else document.rewritten())
        if document.torn:
            self.notice = f"The last step in {self.path.name} was only partly written, and has been dropped"
        return game

    @property
    def path(self) -> Path:
        return self._file.path

    def listen(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Have `listener` called whenever the game or its pending questions change. Returns what stops that."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    def give(self, order: Order) -> Decision | None:
        """Carry out an order, or hold it as pending and return None if it needs an answer first."""
        return self._attempt(order, order.answers)

    def answer(self, order: Order, said: str) -> Decision | None:
        """Go on with a pending order. If the answer is not understood, the question stands.

        Those who have answered for themselves came first, so `said` may have a word for them or leave them out.
        """
        question = self._question(order)
        if order.said:
            words = said.replace(",", " ").replace("@ ", "@").split() or [_ROLL_IT] * len(order.awaited)
            meant = question.who if len(words) == len(question.who) else order.awaited
            if len(words) != len(meant):
                raise NotUnderstood(f"Still to roll: {listed(self.game.state[who].name for who in meant)}")
            said = _in_order(question, dict(zip(meant, words, strict=True)) | order.said)
        return self._attempt(order, {**order.answers, question.key: said})

    def answer_for(self, order: Order, who: Id, said: str) -> Decision | None:
        """Give one hero's own roll, or nothing to have it rolled. The order goes on once nobody else is awaited."""
        question = self._question(order)
        if who not in order.awaited:
            raise NotUnderstood("That roll has been given already")
        if len(question.who) == 1:
            return self.answer(order, said)
        so_far = order.said | {who: said or _ROLL_IT}
        answers = {**order.answers, question.key: _in_order(question, so_far)}
        if len(so_far) == len(question.who):
            return self._attempt(order, answers)
        # Tried out now, so that a slip comes back to whoever made it and not to whoever answers last.
        with suppress(Question, AgainstRules):
            self.game.decide(order.text, Answers(answers, can_ask=True))
        order.said = so_far
        self._tell()
        return None

    def _question(self, order: Order) -> Question:
        if order not in self.pending or order.question is None:
            raise NotUnderstood("The fight has moved on since that was asked")
        return order.question

    def withdraw(self, order: Order) -> None:
        if order in self.pending:
            self.pending.remove(order)
            self._tell()

    def _attempt(self, order: Order, answers: Mapping[str, str]) -> Decision | None:
        try:
            return self.run(order.text, Answers(answers, can_ask=True))
        except Question as question:
            order.answers, order.question, order.said = answers, question, {}
            if order not in self.pending:
                self.pending.append(order)
            self._tell()
            return None
        except (AgainstRules, SaveError):
            # The answers were sound, so they are kept for whoever overrules the refusal.
            order.answers = answers
            self.withdraw(order)
            raise

    def _tell(self) -> None:
        for listener in list(self._listeners):
            listener()

    def run(self, text: str, answers: Answers | None = None) -> Decision:
        """Decide, save and apply a command, with no more answers than these. If it raises, nothing has changed."""
        decision = self.game.decide(text, answers)
        if decision.record is not None:
            self.commit(decision.record)
        return decision

    def commit(self, record: Record) -> None:
        codec = codec_for(self.game.system)
        data = codec.write_record(record)
        # A bug that wrote an unreadable step would cost every step after it, so it fails here instead.
        codec.read_record(json.loads(json.dumps(data)))
        check_ids(self.game.timeline, record)
        self.library.keep(record)
        self._file.append(data)
        self.game.timeline.add(record)
        # Their questions were about a state that is gone.
        self.pending.clear()
        self._tell()

    def save_as(self, path: Path) -> None:
        """Carry on in a new file. It is written from memory, so this works when the old one is lost."""
        if path.exists():
            raise SaveError(f"{path} exists already: choose another name")
        game, file = self.game, SaveFile(path)
        try:
            file.begin(
                lay_out(game.system.name, game.seed, map(codec_for(game.system).write_record, game.timeline.records))
            )
        except SaveError:
            file.close()
            raise
        self._file.close()
        self._file = file

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None) -> None:
        self.close()
