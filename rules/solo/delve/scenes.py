"""The course of a delve. Each scene poses choices, and each choice leads to a fight, a fork or the end."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from rules.core import xp
from rules.core.autopilot.loop import MOST_ROUNDS, Pilot
from rules.core.copying import changed
from rules.core.delve import FIGHT, FIND, HAZARD, LAIR, LOST, PARLEY, WON, Choice, Site
from rules.core.encounter import FOES, PARTY, Id
from rules.core.library.verbs import Chosen, keep
from rules.core.play import AnyPlay
from rules.core.text import listed
from rules.solo.delve import fights, party
from rules.solo.delve.events import ChoiceMade, ChoicesPosed, DelveEnded, Narrated, SceneBegan, SecretLearned, delve_of
from rules.solo.oracle import chance_of_yes, consult
from rules.solo.quick_fight import refresh_party


class _Rest(NamedTuple):
    label: str
    gain: str
    marks: int
    # The oracle's likelihood that something finds the party.
    discovery: str


_RESTS = {"rest": _Rest("Rest an hour", "mend some", 1, "unlikely"), "camp": _Rest("Camp", "recover all", 3, "even")}
_MINUTES_ON_THE_WAY, _MINUTES_A_MARK = 10, 60
# By default the party drinks, rests and camps below these shares of its health.
_THIRSTY, _WEARY, _SPENT = 0.5, 0.75, 0.45
# The share of a hero's endurance that each mishap costs.
_HAZARD, _TRAP, _PARTING_BLOW = 0.25, 0.2, 0.35
# What is added to a check's difficulty.
_SLIPPING_BY, _ALERT_LEADER, _GOODWILL = 5, 3, 3
# Below this chance, the default is not to try.
_WORTH_TRYING = 0.45
_HOARDS = {"potions": "potions", "coin": "coin", "weapon": "a weapon", "armour": "armour"}
_HINTS = {
    HAZARD: "a short cut, with a hazard",
    FIND: "something to find",
    PARLEY: "someone to talk to",
    FIGHT: "a few foes",
}


def _pose(play: AnyPlay, choices: Sequence[Choice], default: Choice) -> None:
    play.emit(ChoicesPosed(tuple(changed(each, default=each is default) for each in choices)))


def _costing(play: AnyPlay, marks: int) -> str:
    return f"{delve_of(play.state).theme.clock} {marks:+}"


def _site(play: AnyPlay) -> Site:
    return delve_of(play.state).visited[-1]


# Forks.


def _ways(play: AnyPlay) -> list[Site]:
    """Fights take turns with quieter scenes. Of two fights, the harder guards treasure."""
    delve = delve_of(play.state)
    if delve.scene + 1 == delve.scenes:
        return [delve.theme.lair]
    fighting = not delve.visited or delve.visited[-1].kind != FIGHT
    seen = [site.name for site in delve.visited]
    pool = [site for site in delve.theme.sites if (site.kind == FIGHT) == fighting]
    first = _pick(play, pool, lambda site: seen.count(site.name))
    pool.remove(first)
    second = _pick(play, pool, lambda site: 2 * seen.count(site.name) + (site.kind == first.kind))
    if fighting:
        second = changed(second, treasure=list(_HOARDS)[play.dice.face(len(_HOARDS)) - 1])
    return [first, second]


def _pick(play: AnyPlay, sites: Sequence[Site], staleness: Callable[[Site], int]) -> Site:
    least = min(map(staleness, sites))
    fresh = [site for site in sites if staleness(site) == least]
    return fresh[play.dice.face(len(fresh)) - 1]


def _way_to(play: AnyPlay, site: Site) -> Choice:
    if site.kind == LAIR:
        return Choice("way", f"On to {site.name}", f"{delve_of(play.state).theme.leader} is there", site=site)
    hint = (
        f"more foes, guarding {_HOARDS[site.treasure]}" if site.kind == FIGHT and site.treasure else _HINTS[site.kind]
    )
    return Choice("way", f"Towards {site.sign or site.name}", hint, site=site)


def fork(play: AnyPlay, ways: Sequence[Site] = (), *, may_rest: bool = True) -> None:
    """Which way, and whether to recover first. With no `ways`, new ones are drawn."""
    ways = ways or _ways(play)
    choices = [_way_to(play, site) for site in ways]
    default, heroes = choices[0], party.living(play)
    weakest = min(heroes, key=lambda one: party.health(play, one))
    health = fmean(party.health(play, one) for one in heroes)
    if may_rest and delve_of(play.state).visited:
        limits = {"rest": _WEARY, "camp": _WEARY if ways[0].kind == LAIR else _SPENT}
        for act, rest in _RESTS.items():
            if party.has_time(play, rest.marks):
                risk = f"{chance_of_yes(rest.discovery):.0%} to be found"
                choices.append(Choice(act, rest.label, f"{rest.gain} · {_costing(play, rest.marks)} · {risk}"))
                default = choices[-1] if health < limits[act] else default
    if party.health(play, weakest) < 1 and party.potion(play, weakest.id):
        choices.append(Choice("drink", f"{weakest.name} drinks a potion", who=weakest.id))
        default = choices[-1] if party.health(play, weakest) < _THIRSTY and default.act != "camp" else default
    _pose(play, choices, default)


def _rest(play: AnyPlay, act: str, ways: Sequence[Site]) -> None:
    """Whatever finds the party takes the place of the next scene."""
    play.system.solo.rest(play, [one.id for one in party.living(play)], long=act == "camp")
    party.mark_clock(play, _RESTS[act].marks)
    answer = consult(play, "Does anything find you?", _RESTS[act].discovery, twisted=False).answer
    if not answer.startswith("yes"):
        fork(play, ways, may_rest=False)
    elif ways[0].kind == LAIR:
        play.emit(Narrated("A scout sees you, and gets away with the news.", "bad"))
        party.mark_clock(play, 1)
        fork(play, ways, may_rest=False)
    else:
        text = "They have followed your trail, and you are still reaching for your boots."
        _arrive(play, Site(kind=FIGHT, name="Found", text=text, zones=("Bedrolls", "Embers", "Shadows")), ambush=answer)


# Scenes.


def _arrive(play: AnyPlay, site: Site, ambush: str = "") -> None:
    play.emit(SceneBegan(site))
    play.emit(Narrated(site.text))
    if site.kind not in (FIGHT, LAIR):
        _pose_trial(play, site)
        return
    fights.set_the_field(play, site)
    if ambush:
        _begin_fight(play, "" if ambush.endswith("but") else PARTY)
    else:
        _pose_approach(play, site)


def _pose_approach(play: AnyPlay, site: Site) -> None:
    choices = [Choice("attack", "Attack")]
    if site.kind == LAIR and delve_of(play.state).knows_secret:
        choices.append(Choice("strike", "Use what you were told", "they are surprised"))
        _pose(play, choices, choices[-1])
        return
    shift = _ALERT_LEADER * (site.kind == LAIR)
    choices.append(party.attempt(play, "creep", "Creep up", "stealth", "one side is surprised", shift)[1])
    if site.kind == FIGHT:
        choices.append(
            party.attempt(play, "slip", "Bluff your way by", "deception", "no XP, or else surprised", _SLIPPING_BY)[1]
        )
    _pose(play, choices, choices[0])


def _begin_fight(play: AnyPlay, surprised: str = "") -> None:
    play.system.solo.open_fight(play, surprised)
    Pilot(play, [one.id for one in play.state.present() if one.auto]).play_on()


def _pose_trial(play: AnyPlay, site: Site) -> None:
    shift = 0
    if site.kind == PARLEY:
        answer = consult(play, "Are you welcome?", "even", twisted=False).answer
        shift = -_GOODWILL if answer.startswith("yes") else 0
    gain = _costing(play, -1) if delve_of(play.state).knows_secret else "a secret"
    risk = {
        HAZARD: f"{_costing(play, -1)}, or all are hurt",
        FIND: "or be hurt, and lose it",
        PARLEY: f"{gain}, or {_costing(play, 1)}",
    }
    tries = [party.attempt(play, site.kind, label, skill, risk[site.kind], shift) for skill, label in site.tries]
    chance, default = max(tries, key=lambda each: each[0])
    choices = [choice for _, choice in tries]
    if site.kind == FIND and party.has_time(play, 1):
        choices.append(Choice("slow", "Take your time over it", f"certain · {_costing(play, 1)}"))
    choices.append(Choice("leave", "Go the long way round" if site.kind == HAZARD else "Pass by"))
    _pose(play, choices, default if chance >= _WORTH_TRYING else choices[-1])


def _settle_trial(play: AnyPlay, choice: Choice) -> None:
    site, solo = _site(play), play.system.solo
    if choice.act == "slow":
        solo.pass_time(play, _MINUTES_A_MARK)
        party.mark_clock(play, 1)
    if choice.act == "leave":
        pass
    elif choice.act == "slow" or party.passes(play, choice):
        _succeed(play, site)
    elif site.kind == PARLEY:
        play.emit(Narrated("It ends in raised voices, and someone hears.", "bad"))
        party.mark_clock(play, 1)
    elif site.kind == FIND:
        play.emit(Narrated("It goes wrong, and what was there is past saving.", "bad"))
        solo.hurt(play, [choice.who or party.standing(play)[0].id], party.heft(play, _TRAP))
    else:
        solo.hurt(play, [one.id for one in party.standing(play)], party.heft(play, _HAZARD), site.harm)
    _close_scene(play)


def _succeed(play: AnyPlay, site: Site) -> None:
    if site.kind == FIND:
        party.take_treasure(play, site)
    elif site.kind == PARLEY and not delve_of(play.state).knows_secret:
        play.emit(SecretLearned(site.secret))
    else:
        news = "Everyone is through, and in one piece." if site.kind == HAZARD else "You are shown a quicker way."
        play.emit(Narrated(news, "good"))
        party.mark_clock(play, -1)


def _close_scene(play: AnyPlay) -> None:
    if not party.standing(play):
        _finish(play, LOST)
        return
    for who in _fallen(play):
        play.system.solo.revive(play, who)
    party.gain_levels(play)
    fork(play)


def _fallen(play: AnyPlay) -> list[Id]:
    heroes = (one for one in play.state.present() if one.side == PARTY)
    return [one.id for one in heroes if not one.fighting and one.sheet.status != "dead"]


def take(play: AnyPlay, choice: Choice) -> None:
    posed = delve_of(play.state).choices
    ways = [each.site for each in posed if each.site]
    play.system.let_stand(play)
    play.emit(ChoiceMade(choice.label))
    match choice.act:
        case "way" if choice.site:
            fights.clear_up(play)
            play.system.solo.pass_time(play, _MINUTES_ON_THE_WAY)
            _arrive(play, choice.site)
        case "rest" | "camp":
            _rest(play, choice.act, ways)
        case "drink" if choice.who:
            party.drink(play, choice.who)
            fork(play, ways, may_rest=any(each.act in _RESTS for each in posed))
        case "attack" | "strike":
            _begin_fight(play, FOES if choice.act == "strike" else "")
        case "creep":
            _begin_fight(play, FOES if party.passes(play, choice) else PARTY)
        case "slip" if party.passes(play, choice):
            play.emit(Narrated("They wave you through, and you do not run until the corner.", "good"))
            fights.clear_up(play)
            _close_scene(play)
        case "slip":
            _begin_fight(play, PARTY)
        case _:
            _settle_trial(play, choice)


# Endings.


def close_fight(play: AnyPlay) -> None:
    """Go on from a fight that is over, or from a party that has fallen anywhere."""
    if party.standing(play) and fights.foes_standing(play):
        if play.state.round > MOST_ROUNDS:
            retreat(play)
            return
        if not play.state.round:
            _begin_fight(play)
            return
        play.forbid("This fight is not over: auto all plays it out, and retreat leaves the delve")
    if not party.standing(play):
        _finish(play, LOST)
        return
    xp.award_for(play, fights.beaten(play))
    fights.clear_up(play)
    # A fight of the player's own making leaves the choices as they were.
    if (posed := delve_of(play.state).choices) and posed[0].act != "attack":
        return
    site = _site(play)
    if site.kind == LAIR:
        _finish(play, WON)
        return
    if site.treasure:
        party.take_treasure(play, site)
    _close_scene(play)


def retreat(play: AnyPlay) -> None:
    """Out of a fight, each hero risks a parting blow, and can carry one who has fallen."""
    play.emit(ChoiceMade("Retreat"))
    _finish(play, LOST, pursued=bool(play.state.round and fights.foes_standing(play)))


def _finish(play: AnyPlay, ending: str, *, pursued: bool = False) -> None:
    solo, theme = play.system.solo, delve_of(play.state).theme
    play.system.let_stand(play)
    # Ending a fight may put the fallen on their feet, so they are counted first.
    fallen, runners = _fallen(play), party.standing(play)
    fights.clear_up(play)
    for one in runners if pursued else ():
        if not party.passes(play, Choice("", "", who=one.id, skill="athletics")):
            solo.hurt(play, [one.id], party.heft(play, _PARTING_BLOW))
    carriers = sum(play[one.id].fighting for one in runners)
    left = list(dict.fromkeys((*fallen, *_fallen(play))))[carriers:] if ending == LOST else []
    for who in left:
        solo.abandon(play, who)
    for who in _fallen(play):
        if who not in left:
            solo.revive(play, who)
    if ending == WON:
        party.award_levels(play, 1)
        for one in party.living(play):
            solo.reach_milestone(play, one.id)
    party.gain_levels(play)
    refresh_party(play, [one.id for one in party.living(play)])
    play.emit(DelveEnded(ending))
    if ending == WON:
        play.emit(Narrated(theme.victory, "good"))
    if dead := [one.name for one in play.state.present() if one.side == PARTY and one.sheet.finished]:
        play.emit(Narrated(f"{listed(dead)} did not come back.", "bad"))
    if heroes := [one for one in party.living(play) if one.hero]:
        play.emit(Narrated(f"Home again, and kept in your library: {listed(one.name for one in heroes)}."))
        keep.handler(play, Chosen(tuple(one.id for one in heroes), as_group=False), keys={})
