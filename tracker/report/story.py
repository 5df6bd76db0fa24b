"""What a table would tell of a fight, in about ten lines."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve

from rules.core.encounter import FOES, PARTY, Id
from rules.core.library.transfer import plain_name
from rules.core.log import narrate
from rules.core.loot import Looted, counted
from rules.core.table_verbs import Noted
from rules.core.text import listed, plural
from rules.core.xp import LevelEarned, XpAwarded
from tracker.report.blows import Blow, blows_of
from tracker.views.frames import Frames
from tracker.views.overview import Fight, Strength
from tracker.views.public import Secrets

NO_FIGHT = "No fight has started."
_MOST_BLOWS = 3
# The winners must have trailed by this share of their health for it to be called a comeback.
_BEHIND = 0.1


class Story:
    """With `secrets`, it tells of no unseen creature, and gives no figure of a foe's."""

    def __init__(self, reel: Frames, fight: Fight, strengths: Sequence[Strength], secrets: Secrets | None) -> None:
        self._reel, self._fight, self._strengths, self._secrets = reel, fight, strengths, secrets
        # As the fight left things, before `end` tidied them.
        self._close = reel.after(fight.last) if fight.ended is None else reel.before(fight.ended)
        self._last = reel.after(fight.last)
        self._standing = [one for one in self._close.combatants.values() if one.fighting and self._known(one.id)]
        self._blows = [blow for blow in map(self._as_known, blows_of(reel, fight)) if blow.total]

    def _known(self, who: Id) -> bool:
        return not self._secrets or (self._last[who].seen and self._secrets.state[who].seen)

    def _as_known(self, blow: Blow) -> Blow:
        if blow.source is not None and not self._known(blow.source):
            blow = evolve(blow, source=None, means="", critical=False)
        harm = Counter({who: amount for who, amount in blow.harm.items() if self._known(who)})
        return evolve(blow, harm=harm, felled=[who for who in blow.felled if who in harm])

    @property
    def _winner(self) -> str | None:
        sides = {one.side for one in self._standing}
        fought = {self._close[who].side for who in self._close.order if self._known(who)}
        return sides.pop() if len(sides) == 1 and len(fought) > 1 else None

    @property
    def outcome(self) -> str:
        if not self._fight.rounds:
            return NO_FIGHT
        rounds = plural(len(self._fight.rounds), "round")
        if self._winner:
            return f"The {self._winner} won in {rounds}."
        sides = Counter(one.side for one in self._standing)
        left = f"Still standing: {sides[PARTY]} of the party and {plural(sides[FOES], 'foe')}."
        if not sides:
            return f"Nobody was left standing after {rounds}."
        return (
            f"{rounds} so far. {left}" if self._fight.ended is None else f"The fight broke off after {rounds}. {left}"
        )

    def lines(self, unit: str) -> list[tuple[str, str]]:
        """Each with its label."""
        biggest = sorted(filter(self._has_figures, self._blows), key=lambda blow: -blow.total)[:_MOST_BLOWS]
        lines = [
            ("Turning point", self._turning_point(unit)),
            ("Heroes down", "; ".join(self._heroes_down())),
            ("Foes down", "; ".join(self._foes_down())),
            ("Biggest blows", "; ".join(f"{self._struck(blow, unit)} in round {blow.round}" for blow in biggest)),
            *self._spoils(),
        ]
        secrets = self._secrets
        return [(label, text) for label, text in lines if text and not (secrets and secrets.named_in(text))]

    def _names(self, members: Sequence[Id]) -> str:
        """Like monsters are counted, and not named one by one."""
        if len(members) == 1:
            return self._last[members[0]].name
        return listed(counted(plain_name(self._last[who]) for who in members))

    def _cause(self, blow: Blow) -> str:
        if blow.source is None:
            return ""
        name = self._last[blow.source].name
        return f"{name}'s {'critical ' * blow.critical}{blow.means}" if blow.means else name

    def _has_figures(self, blow: Blow) -> bool:
        return bool(blow.round) and (not self._secrets or all(self._last[who].side == PARTY for who in blow.harm))

    def _struck(self, blow: Blow, unit: str) -> str:
        targets, cause = self._names(list(blow.harm)), self._cause(blow)
        if not self._has_figures(blow):
            return f"{cause} struck {targets}" if cause else f"{targets} took {unit}"
        amount = f"{blow.total} {unit}{' in all' * (len(blow.harm) > 1)}"
        return f"{cause} dealt {amount} to {targets}" if cause else f"{targets} took {amount}"

    def _turning_point(self, unit: str) -> str:
        """The blow that put the winners, or leaders, ahead for good. If they never trailed, it is their best."""
        if not self._strengths or None in self._strengths[-1]:
            return ""
        leads = [(party or 0) - (foes or 0) for party, foes in self._strengths]
        side = self._winner or (PARTY if leads[-1] >= 0 else FOES)
        leads = leads if side == PARTY else [-lead for lead in leads]
        first = self._fight.rounds[0]
        swings = {first + at: leads[at] - leads[at - 1] for at in range(1, len(leads))}
        overtook = first + 1 + max(at for at, lead in enumerate(leads) if lead < 0) if min(leads) < -_BEHIND else None
        theirs = [
            blow
            for blow in self._blows
            if swings.get(blow.frame, 0) > 0 and any(self._last[who].side != side for who in blow.harm)
        ]
        if not theirs:
            return ""
        blow = max(theirs, key=lambda each: (each.frame == overtook, swings[each.frame], len(each.felled), each.total))
        party, foes = (share or 0 for share in self._strengths[blow.frame - first - 1])
        odds = f" with the party at {100 * party:.0f} percent health and the foes at {100 * foes:.0f},"
        odds = "" if self._secrets or party == foes else odds
        fell = f", felling {len(blow.felled)}" if len(blow.harm) > 1 else ", a felling blow"
        return f"In round {blow.round},{odds} {self._struck(blow, unit)}{fell * bool(blow.felled)}"

    def _fatal_blow(self, who: Id, frame: int) -> Blow | None:
        return next((blow for blow in self._blows if blow.frame == frame and who in blow.felled), None)

    def _heroes_down(self) -> Iterator[str]:
        falls: dict[Id, list[str]] = {}
        for fall in self._fight.falls:
            if fall.side == PARTY and self._known(fall.who):
                cause = (blow := self._fatal_blow(fall.who, fall.frame)) and self._cause(blow)
                round_ = blow.round if blow else sum(start <= fall.frame for start in self._fight.rounds)
                when = f"in round {round_}" if round_ else "before the fight"
                falls.setdefault(fall.who, []).append(f"to {cause} {when}" if cause else when)
        for who, times in falls.items():
            one = self._last[who]
            yield f"{one.name} fell {listed(times)}{', and died' * (one.sheet.status == 'dead')}"

    def _foes_down(self) -> Iterator[str]:
        """Under whoever felled them."""
        victims: dict[Id | None, list[tuple[Id, str]]] = {}
        for who, frame in {fall.who: fall.frame for fall in self._fight.falls if fall.side == FOES}.items():
            if self._known(who):
                blow = self._fatal_blow(who, frame)
                victims.setdefault(blow.source if blow else None, []).append((who, blow.means if blow else ""))
        for source, felled in sorted(victims.items(), key=lambda each: -len(each[1])):
            names, means = self._names([who for who, _ in felled]), listed(dict.fromkeys(m for _, m in felled if m))
            yield names if source is None else f"{names} to {self._last[source].name}" + (means and f"'s {means}")

    def _spoils(self) -> Iterator[tuple[str, str]]:
        state, xp, loot, notes = self._reel.before(self._fight.first), list[str](), list[str](), list[str]()
        for frame in self._reel.frames[self._fight.first : self._fight.last + 1]:
            for event in frame.events:
                before, state = state, event.apply(state)
                if isinstance(event, XpAwarded | LevelEarned):
                    told = self._secrets.told(event, before, state) if self._secrets else narrate(before, [event])
                    xp += [line.text for line in told]
                elif isinstance(event, Looted) and event.new and event.to is None:
                    loot += event.items
                elif isinstance(event, Looted) and event.new and event.to is not None and state[event.to].side == PARTY:
                    loot += [f"{item} ({state[event.to].name})" for item in event.items]
                elif isinstance(event, Noted) and not self._secrets:
                    notes.append(event.text)
        yield "XP", "; ".join(xp)
        yield "Loot", ", ".join(counted(loot))
        yield from (("Note", note) for note in notes)
