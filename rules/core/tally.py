"""One line that sums up a big action, whose own lines would scroll out of the log."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from rules.core.encounter import Id
from rules.core.events import SUCCESSES, Event, Tested, Voice
from rules.core.play import AnyPlay
from rules.core.text import listed, plural
from rules.core.views import Tone

# Fewer rolls or victims than this can be read at a glance.
_BIG = 3


@frozen
class Tallied(Event):
    tag = "volley-tallied"
    attacks: int
    hits: int
    damage: tuple[tuple[Id, int], ...] = ()
    saves: int = 0
    saved: int = 0
    # Everyone who rolled. The players are told only if they may know of them all.
    rollers: tuple[Id, ...] = ()

    def tell(self, voice: Voice) -> str:
        return self._line(voice, self.damage)

    def announce(self, voice: Voice) -> str:
        rollers = list(map(voice.name, self.rollers))
        return self._line(voice, [each for each in self.damage if voice.is_open(each[0])]) if rollers else ""

    def _line(self, voice: Voice, damage: Sequence[tuple[Id, int]]) -> str:
        rolls = [f"{plural(self.attacks, 'attack')}, {plural(self.hits, 'hit')}"] * bool(self.attacks)
        rolls += [f"{self.saved} of {self.saves} saved"] * bool(self.saves)
        harm = list(_harm(voice, damage))
        said = listed(harm) if len(harm) == len(damage) < _BIG else "; ".join(harm)
        return ": ".join(filter(None, (", ".join(rolls) or "In all", said)))

    def tone(self) -> Tone:
        return "strong"


def _harm(voice: Voice, damage: Sequence[tuple[Id, int]]) -> Iterator[str]:
    """Those who fared alike are named together."""
    fates: dict[tuple[int, str], list[Id]] = {}
    for who, amount in damage:
        fates.setdefault((amount, voice.after[who].sheet.status), []).append(who)
    for (amount, status), victims in fates.items():
        kinds = Counter(voice.after[who].kind for who in victims)
        names = dict.fromkeys(_among(voice, who, kinds) for who in victims)
        fate = "" if status == "up" else f" ({status})"
        yield f"{', '.join(names)} {f'takes {amount}' if len(victims) == 1 else f'take {amount} each'}{fate}"


def _among(voice: Voice, who: Id, kinds: Counter[str]) -> str:
    name, kind = voice.name(who), voice.after[who].kind
    return f"{kind} ×{kinds[kind]}" if kinds[kind] >= _BIG and name.startswith(kind) else name


def sum_up(play: AnyPlay, actors: Sequence[Id]) -> None:
    """After a command from the table, if it made a volley or caught a crowd."""
    tests = [event for event in play.events if isinstance(event, Tested) and not event.restated]
    attacks = [test for test in tests if test.attack]
    damage: Counter[Id] = Counter()
    for harm in filter(None, (event.harm() for event in play.events)):
        damage[harm.target] += harm.amount
    # Whoever rolls a second time is keeping concentration or the like, which is no part of the count.
    saves = list({test.who: test for test in reversed(tests) if not attacks}.values())
    saves = saves if len(saves) >= _BIG and _same_save(saves) else []
    is_volley = len(attacks) >= _BIG or len({test.who for test in attacks}.intersection(actors)) > 1
    if is_volley or saves or len(+damage) >= _BIG:
        counted = attacks or saves
        rollers = () if any(test.secret for test in counted) else tuple(dict.fromkeys(test.who for test in counted))
        play.emit(Tallied(len(attacks), _made(attacks), tuple((+damage).items()), len(saves), _made(saves), rollers))


def _same_save(tests: Sequence[Tested]) -> bool:
    """A purpose begins with what is rolled, as in "Dex save with advantage"."""
    return len({tuple(test.purpose.split()[:2]) for test in tests}) == 1 and "save" in tests[0].purpose


def _made(tests: Sequence[Tested]) -> int:
    return sum(test.outcome in SUCCESSES for test in tests)
