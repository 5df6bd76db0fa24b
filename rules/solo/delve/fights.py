"""A delve's fights: choosing the foes, setting the field, using its feature and clearing up."""

from collections.abc import Iterable, Iterator, Sequence

from rules.core import roster
from rules.core.autopilot.loop import unbeaten
from rules.core.autopilot.morale import FEARLESS
from rules.core.autopilot.verb import too_few_numbers
from rules.core.copying import changed
from rules.core.delve import LAIR, Site, Theme
from rules.core.encounter import FOES, PARTY, AnyCombatant, in_tag_order
from rules.core.errors import NotUnderstood, Refusal
from rules.core.history.redecide import Retake
from rules.core.library.transfer import offstage
from rules.core.play import AnyPlay
from rules.core.text import listed, shorten
from rules.core.zone_verbs import Placed, lay_out, line_of
from rules.core.zones import steps_between
from rules.solo.delve import party
from rules.solo.delve.events import FeatureUsed, Narrated, delve_of
from rules.solo.quick_fight import clear_the_field
from rules.solo.random_foes import Band, Draw, roaming, shuffled
from rules.solo.strength import Scales
from rules.solo.system_parts import give

# The rested party's lead over the last foe, in standard deviations. `python -m tests.bench.delves` shows the effect.
_MARGINS = {"easy": 2.5, "fair": 1.5, "hard": 1.0, "deadly": 0.35}
# What is added to that for any other fight, and taken off for one that guards treasure, and for each mark of the clock.
_SKIRMISH, _GUARDING, _EACH_MARK = 1.1, 0.6, 0.15
# The rounds for which spells and the like must last, between camps.
_ROUNDS = 9
_SEEDS = 1_000_000
# A feature strikes this many foes, each for this share of a hero's endurance, or mends this share.
MOST_STRUCK = 3
_CRUSH, _MEND = 0.35, 0.5


def drafts(play: AnyPlay, theme: Theme, entries: Iterable[str]) -> Iterator[AnyCombatant]:
    """A theme's foes, each read as `add` would read it."""
    for entry in entries:
        stage = offstage(play.system, play.system.initial_state())
        stage.store = play.store
        try:
            give(stage, f"add {entry}")
            foe, *_ = stage.state.combatants.values()
            if missing := play.system.tactics.missing(foe):
                raise NotUnderstood(f"it has no {listed(missing)}")
        except Refusal as refusal:
            raise NotUnderstood(f'{theme.name}.toml, the foe "{shorten(entry)}": {refusal}') from None
        yield changed(foe, id=0, name=foe.kind, side=FOES, auto=True, waiting="")


def _draw(play: AnyPlay, site: Site, seed: str) -> Band:
    system, delve = play.system, delve_of(play.state)
    theme, rested = delve.theme, system.sheet_format().rested
    if why := too_few_numbers(system, play.state):
        raise NotUnderstood(why)
    first = {one.id: one for one in delve.party}
    heroes = [changed(one, sheet=rested(first.get(one.id, one).sheet), effects=()) for one in party.living(play)]
    margin = _MARGINS[delve.difficulty] + system.solo.toll
    margin += -_EACH_MARK * delve.marks if site.kind == LAIR else _SKIRMISH - _GUARDING * bool(site.treasure)
    draw = Draw(system, Scales(system, play.state, heroes, _ROUNDS), margin)
    band: Band = ()
    if theme.bands:
        # Those met least lately come first.
        met = {one.kind: one.id for one in play.state.departed.values()}
        kinds = drafts(play, theme, shuffled(shuffled(theme.bands, seed)[0], seed))
        kin = sorted(kinds, key=lambda kind: met.get(kind.kind, 0))
        if site.kind == LAIR:
            band = draw.under_a_leader(drafts(play, theme, theme.leaders), kin)
        band = band or draw.of_two_kinds(kin)
    # The theme may have no foes for this system, or none that these heroes can hurt.
    if not (band := band or draw.of_one_kind(roaming(system, play.state, seed))):
        raise NotUnderstood(f"Neither {theme.name}.toml nor {system.title} has a foe that makes a fight of it")
    return band


def _drawn_before(play: AnyPlay) -> Band:
    """When an earlier step is amended, the foes stand, as dice do."""
    earlier = play.earlier if isinstance(play, Retake) else ()
    return next((event.combatants for event in earlier if isinstance(event, roster.Added)), ())


def set_the_field(play: AnyPlay, site: Site) -> None:
    """The zones are a line, with the party at its start and the foes at its end."""
    seed, theme = f"delve:{play.dice.face(_SEEDS)}", delve_of(play.state).theme
    features = {site.feature.zone: site.feature.text} if site.feature else {}
    line = (changed(zone, feature=features.get(zone.name, "")) for zone in line_of(site.zones))
    lay_out(play, [changed(zone, difficult=zone.name == site.difficult) for zone in line])
    heroes = party.living(play)
    for one, zone in zip(heroes, _ranks(play, heroes, site.zones[:2]), strict=True):
        play.emit(Placed(one.id, zone))
    if not (foes := list(_drawn_before(play))):
        foes = list(_draw(play, site, seed))
        if site.kind == LAIR:
            play.emit(Narrated(f"{theme.leader} ({foes[0].kind}) is here", "dim"))
            foes[0] = changed(foes[0], kind=theme.leader, morale=FEARLESS)
    places = _ranks(play, foes, site.zones[:1:-1][:2])
    roster.enlist(play, [changed(one, zone=zone) for one, zone in zip(foes, places, strict=True)])


def _ranks(play: AnyPlay, side: Sequence[AnyCombatant], zones: Sequence[str]) -> list[str]:
    """All stand in the first zone, unless some shoot: then the rest stand before them."""
    behind = [play.system.solo.keeps_back(one) for one in side]
    return [zones[0 if keeps_back or not any(behind) else -1] for keeps_back in behind]


def foes_standing(play: AnyPlay) -> list[AnyCombatant]:
    return in_tag_order(one for one in unbeaten(play.system, play.state) if one.side != PARTY)


def beaten(play: AnyPlay) -> list[AnyCombatant]:
    """The foes of a fight that has been won: those who fled or yielded count with the fallen."""
    foes = (play[who] for who in play.state.order if who not in play.state.beaten)
    return [one for one in foes if one.side == FOES]


def use_feature(play: AnyPlay) -> None:
    one, solo = play.actor, play.system.solo
    if (feature := delve_of(play.state).feature) is None or not play.state.round:
        raise NotUnderstood("There is nothing here that is still to be used")
    if one.zone != feature.zone:
        play.forbid(f"That is in {feature.zone}, and {one.name} is in {one.zone or 'no zone'}")
    struck = [foe.id for foe in within_reach(play, one)]
    if feature.does != "mend" and not struck:
        raise NotUnderstood(f"No foe is in {feature.zone}, or next to it")
    solo.spend_action(play, feature.text)
    play.emit(FeatureUsed(one.id))
    if feature.does == "mend":
        solo.mend(play, one.id, party.heft(play, _MEND))
    elif feature.does == "crush":
        solo.hurt(play, struck, party.heft(play, _CRUSH))
    else:
        solo.snare(play, struck)


def within_reach(play: AnyPlay, one: AnyCombatant) -> Sequence[AnyCombatant]:
    """Whom a feature would strike: the nearest foes, no more than a zone away."""
    steps = {foe.id: steps_between(play.state, one, foe) or 0 for foe in foes_standing(play)}
    return [play[who] for who in sorted(steps, key=steps.__getitem__) if steps[who] <= 1][:MOST_STRUCK]


def clear_up(play: AnyPlay) -> None:
    clear_the_field(play)
    if play.state.field:
        lay_out(play, ())
