"""The four actions: attack, create an advantage, overcome and defend."""

from attrs import frozen

from rules.core import zones
from rules.core.copying import changed
from rules.core.dice import Roll
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Remarked, Voice
from rules.core.language.kinds import Count, Number, Who
from rules.core.text import fold
from rules.core.verbs import verb
from rules.hippogryph.mechanics import elements, rolls, turns
from rules.hippogryph.mechanics.elements import Bearer, ElementName
from rules.hippogryph.mechanics.rolls import Difficulty
from rules.hippogryph.mechanics.skills import TRAITS, Traits, find_traits, is_fighting
from rules.hippogryph.state import Aim, Contest, Effort, Fighter, HippogryphPlay, Place, Track
from rules.hippogryph.verbs import outcomes

ACTION = "action"
FREE = "free"
_NO_OPPOSITION = "Say what stands in the way: difficulty=N, a name such as difficulty=tough, or vs=WHO"


@frozen
class Opposition:
    """What a command says stands in the way."""

    defender: Id | None
    difficulty: int | None
    secret: bool
    # What the defender adds, or the total that they called.
    defend: tuple[str, ...] | None
    against: int | None
    impossible: bool


@frozen
class SteppedIn(PublicEvent):
    tag = "stepped-in"
    who: Id
    target: Id | None = None

    def tell(self, voice: Voice) -> str:
        return rolls.stepping_in(voice, self.who, self.target)


@frozen
class RuledImpossible(PublicEvent):
    tag = "ruled-impossible"
    who: Id
    purpose: str
    target: Id | None = None

    def tell(self, voice: Voice) -> str:
        target = "" if self.target is None else f" → {voice.name(self.target)}"
        return f"{voice.name(self.who)}{target}, {self.purpose}: impossible, so it fails with no roll"


def _track(mental: bool) -> Track:
    return "mental" if mental else "physical"


def _act(
    play: HippogryphPlay, aim: Aim, using: tuple[str, ...] | None, total: int | None, opposition: Opposition
) -> None:
    turns.spend_action(play)
    if opposition.impossible:
        play.emit(RuledImpossible(play.actor.id, rolls.purpose(aim), aim.subject))
        play.result = {"outcome": "failure", "total": None, "against": None}
        return
    if opposition.defender is None:
        contest = _against_difficulty(play, aim, using, total, opposition)
    else:
        actor = play.actor
        defender = _defender(play, opposition.defender, actor.id)
        added, defence = rolls.added_by(actor, using or ()), rolls.defence_of(defender, opposition.defend, aim.track)
        if opposition.difficulty is not None:
            play.emit(Remarked("Someone defends, so the difficulty is not used"))
        effort, reply = rolls.unrolled(actor.id, added), rolls.unrolled(defender.id, defence)
        ours, theirs = (rolls.change_to(play.state, aim, effort, reply, acting=each) for each in (True, False))
        effort = rolls.throw(play, effort, rolls.purpose(aim), ours, total, opposition.against)
        reply = rolls.throw(play, reply, "defend", theirs, opposition.against, effort.roll.total)
        contest = Contest(aim, effort, reply)
    rolls.open_roll(play, contest)
    if contest.needs_no_roll:
        outcomes.settle(play, contest)


def _against_difficulty(
    play: HippogryphPlay, aim: Aim, using: tuple[str, ...] | None, total: int | None, opposition: Opposition
) -> Contest:
    if opposition.defend is not None or opposition.against is not None:
        raise NotUnderstood("defend= and against= need someone who defends: name them with vs=")
    actor, difficulty, secret = play.actor, opposition.difficulty, opposition.secret
    if difficulty is None:
        # The command was given bare, so the table is asked for what it left out.
        scope = play.scope()
        hint = "a number or a name such as tough, and secret to hide it"
        words = play.ask("difficulty", "How difficult is it?", hint, otherwise=_NO_OPPOSITION).lower().split()
        secret |= "secret" in words
        difficulty = rolls.read_difficulty(" ".join(word for word in words if word != "secret"), scope)
        if difficulty and using is None and total is None:
            skill = next(iter(actor.sheet.skills), "").partition(" ")[0].lower()
            hint = f"such as {','.join(filter(None, ('dex', skill)))}, a number, or Enter for nothing"
            using = TRAITS.read(
                play.ask("using", f"What does {actor.name} add?", hint, otherwise=_NO_OPPOSITION), scope
            )
    added = rolls.added_by(actor, using or ())
    if not difficulty:
        return Contest(aim, Effort(actor.id, Roll(0)), secret=secret)
    effort = rolls.unrolled(actor.id, added)
    change = rolls.change_to(play.state, aim, effort, None, acting=True)
    return Contest(
        aim, rolls.throw(play, effort, rolls.purpose(aim), change, total, difficulty), None, difficulty, secret
    )


def _defender(play: HippogryphPlay, who: Id, actor: Id) -> Fighter:
    if who == actor:
        raise NotUnderstood(f"{play[who].name} cannot defend against their own roll")
    turns.require_present(play, who)
    return play[who]


@verb("attack", "Try to take someone out. They defend, and a hit does stress.", cost=ACTION, key="a")
def attack(
    play: HippogryphPlay,
    target: Who,
    total: Number | None = None,
    damage: Count | None = None,
    *,
    using: Traits | None = None,
    mental: bool = False,
    physical: bool = False,
    defend: Traits | None = None,
    vs: Who | None = None,
    against: Number | None = None,
    difficulty: Difficulty | None = None,
    secret: bool = False,
    impossible: bool = False,
) -> None:
    if target == play.actor.id:
        raise NotUnderstood(f"{play.actor.name} cannot attack themselves: stress deals harm with no roll")
    if mental and physical:
        raise NotUnderstood("An attack is physical or mental, not both")
    turns.require_present(play, target)
    away = zones.apart(play.actor, play[target])
    if using is None:
        fitting = (each for each in play.actor.sheet.attacks if each.mental == mental or not (mental or physical))
        usual = min(fitting, key=lambda each: away and is_fighting(each.traits), default=None)
        using, mental = (usual.traits, usual.mental) if usual else ((), mental)
    if away and is_fighting(find_traits(play.actor.sheet, using, play.actor.name)):
        play.forbid(f"Fight needs the same zone: {zones.whereabouts(play.actor, play[target])}")
    defender = target if vs is None and difficulty is None else vs
    aim = Aim("attack", target, _track(mental), damage)
    _act(play, aim, using, total, Opposition(defender, difficulty, secret, defend, against, impossible))


@verb("advantage", "Create an element, or use one that exists, to gain free invokes.", cost=ACTION, key="g")
def advantage(
    play: HippogryphPlay,
    name: ElementName,
    *,
    on: Bearer | None = None,
    using: Traits | None = None,
    difficulty: Difficulty | None = None,
    secret: bool = False,
    total: Number | None = None,
    vs: Who | None = None,
    defend: Traits | None = None,
    against: Number | None = None,
    mental: bool = False,
    unopposed: bool = False,
    impossible: bool = False,
) -> None:
    if unopposed and vs is not None:
        raise NotUnderstood("Give vs= or unopposed, not both")
    on, zone = elements.character_and_zone(on)
    place = Place(name) if zone else _subject(play, name, on, vs)
    if on is not None and play[on].waiting:
        play.forbid(turns.absence(play[on]))
    # A difficulty given for an element that is merely found on an opponent means that they do not resist.
    if vs is None and place.on is not None and not unopposed and (on is not None or difficulty is None):
        bearer = play[place.on]
        vs = bearer.id if bearer.side != play.actor.side and turns.takes_turns(bearer) else None
    new = not elements.element_at(play.state, place)
    aim = Aim("advantage", track=_track(mental), element=place, new=new, zone=zone)
    _act(play, aim, using, total, Opposition(vs, difficulty, secret, defend, against, impossible))


def _subject(play: HippogryphPlay, name: str, on: Id | None, vs: Id | None) -> Place:
    """The element of exactly this name if there is one, and otherwise where the new one would go."""
    if on is None and any(fold(place.name) == fold(name) for place, _ in elements.in_play(play.state)):
        nearest = [vs, play.actor.id]
        return elements.find_element(
            play.state, name, None, lambda place, _: (place.on is not None, [*nearest, place.on].index(place.on))
        )[0]
    known = elements.element_at(play.state, Place(name, on))
    return Place(known.name if known else name, on)


@verb(
    "overcome",
    "Get past an obstacle: beat a difficulty, or whoever opposes you.",
    cost=ACTION,
    key="t",
    opens_line=True,
)
def overcome(
    play: HippogryphPlay,
    difficulty: Difficulty | None = None,
    *,
    using: Traits | None = None,
    secret: bool = False,
    total: Number | None = None,
    vs: Who | None = None,
    defend: Traits | None = None,
    against: Number | None = None,
    mental: bool = False,
    impossible: bool = False,
) -> None:
    _act(
        play,
        Aim("overcome", track=_track(mental)),
        using,
        total,
        Opposition(vs, difficulty, secret, defend, against, impossible),
    )


@verb("defend", "Step in to oppose the open roll, or say what its defender adds.", cost=FREE)
def defend_(
    play: HippogryphPlay, using: Traits | None = None, *, by: Who | None = None, total: Number | None = None
) -> None:
    contest = rolls.the_open_roll(play)
    current = contest.defender
    who = next((each for each in (by, play.named, current.who if current else None) if each is not None), None)
    if who is None:
        raise NotUnderstood("Say who steps in, as in defend by=B using=dex,fight")
    added = rolls.defence_of(_defender(play, who, contest.actor.who), using, contest.aim.track)
    if current and current.invoked:
        play.forbid(f"{play[current.who].name} has invoked on this defence already")
    if current and current.who == who and total is None:
        if using is None:
            raise NotUnderstood(f"{play[who].name} has defended: using= changes what that adds, and total= the total")
        effort = rolls.with_traits(play.state, contest, current, added)
    else:
        if not current or current.who != who:
            if current and current.who != contest.aim.subject:
                play.forbid(f"{play[current.who].name} has stepped in already")
            play.emit(SteppedIn(who, contest.aim.target))
        effort = rolls.unrolled(who, added)
        change = rolls.change_to(play.state, contest.aim, contest.actor, effort, acting=False)
        effort = rolls.throw(play, effort, "defend", change, total, contest.actor.roll.total)
    rolls.restate(play, changed(contest, defender=effort))
