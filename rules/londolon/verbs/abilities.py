"""The verbs that use a stat block's abilities, and the one that adds to them."""

from collections.abc import Sequence
from typing import Annotated, get_args

from attrs import evolve, frozen

from rules.core import loot
from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.features.offers import Opening, nothing_to_answer, use_by_hand
from rules.core.features.triggers import ON_USE
from rules.core.language.completion import ranked
from rules.core.language.kinds import Number, Several, Text, one_of, whole
from rules.core.text import fold, listed
from rules.core.verbs import verb
from rules.londolon.arguments import LairAction, LegendaryAction, OwnAbility, Points, find_name
from rules.londolon.keys import with_abilities
from rules.londolon.magic import srd_spells
from rules.londolon.mechanics import areas, budget, hit_record, offers, resources, revising
from rules.londolon.mechanics.abilities import Used, can_use, is_passive, pay_for, take_effect, underlying
from rules.londolon.mechanics.attack import rules_of
from rules.londolon.mechanics.creature_words import FormName
from rules.londolon.mechanics.d20 import AttackOptions, Circumstances
from rules.londolon.mechanics.pools import keys_read_by
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import USUAL_LEGENDARY_ACTIONS, Ability, Section, StatBlock
from rules.londolon.state import Fighter, LondolonPlay, LondolonSheet, State, with_fields
from rules.londolon.verbs import cast as cast_verbs
from rules.londolon.verbs.attack import use_multiattack
from rules.londolon.verbs.items import use_item


def _as_abilities(one: Fighter) -> list[Ability]:
    """The GM's own features, and the conditions that offer something, can be used as traits are."""
    offered = [each for each in one.effects if "may " in each.does or " within " in each.does or " if " in each.does]
    lines = {each.name: each.does for each in offered} | {each.name: each.does for each in one.sheet.features}
    return [Ability(name=name, section="trait", does=does) for name, does in lines.items()]


def _use_as_feature(play: LondolonPlay, ability: Ability, targets: Sequence[Id]) -> bool:
    """Use it if it answers the last roll, or if it is a standing feature. Otherwise it is an action like any other."""
    one, rules = play.actor, rules_of(ability)
    if held := next((each for each in one.effects if (each.name, each.does) == (ability.name, ability.does)), None):
        rules = tuple(evolve(rule, effect=held) for rule in rules)
    if ability == revising.legendary_resistance(one):
        if not revising.last_blow(play.state, "saved", one.id):
            return False
        revising.revise_last(play, "saved", one.id)
    elif openings := offers.openings_for(play.state, one, ability.name, targets):
        _answer(play, ability, openings, targets)
    elif why := nothing_to_answer(WORDS, one, ability.name, rules):
        if ability.section != "trait" or ability.limit or ability.origin:
            play.forbid(why)
            return False
        play.emit(Remarked(why))
    elif (
        rules and ability.section == "trait" and not (ability.save or any(rule.clause.key == ON_USE for rule in rules))
    ):
        play.emit(Used(one.id, ability.name, tuple(targets)))
        use_by_hand(play, one, rules, targets)
    else:
        return False
    return True


def _answer(play: LondolonPlay, ability: Ability, openings: Sequence[Opening], targets: Sequence[Id]) -> None:
    one = play.actor
    play.emit(Used(one.id, ability.name, tuple(targets)))
    if ability.section == "reaction" and offers.can_pay(play.state, openings[0]):
        # The hit may have felled it, and it reacts as it stood before. A turn begun since keeps its own reaction.
        is_late = play.state.is_up(one.id) and play.state.scene.struck_on != (play.state.round, play.state.active)
        if not is_late and "free" not in play.command.riders:
            budget.record(play, one.id, reaction=True)
        resources.expend(play, one.id, ability)
    elif not ability.attack:
        pay_for(play, ability)
    offers.take(play, openings, targets)


def _name_meant(one: Fighter, text: str, among: Sequence[Ability], noun: str) -> str:
    """Of several that fit, a feature that is used comes before one that applies by itself."""
    names, used = [each.name for each in among], [each.name for each in among if not is_passive(each)]
    return find_name(one, text, used if ranked(text, used) and fold(text) not in map(fold, names) else names, noun)


def _as_its_owner(play: LondolonPlay, text: str) -> None:
    """A feature that whoever is up lacks is taken for the one hero's who has it, or who has it on offer."""

    def has_it(one: Fighter) -> bool:
        return bool(ranked(text, (each.name for each in (*one.sheet.block.abilities, *_as_abilities(one)))))

    state = play.state
    if play.named is None and (state.active is None or not has_it(state[state.active])):
        offered = {each.owner.id for each in offers.open_now(state) if ranked(text, [each.rule.name])}
        owners = offered or {one.id for one in state.present() if one.hero and has_it(one)}
        if len(owners) == 1 and (state.active is None or not loot.find(state, state.active, text)):
            (play.named,) = owners


def _use(play: LondolonPlay, name: str, section: Section | None, targets: Sequence[Id], options: AttackOptions) -> None:
    one = play.actor
    among = one.sheet.section(section) if section else (*one.sheet.block.abilities, *_as_abilities(one))
    name = _name_meant(one, name, among, f"{section} action" if section else "ability")
    # A vampire's Bite is both an action and a legendary action.
    namesakes = [each for each in among if each.name == name]
    ability = next((each for each in namesakes if can_use(play.state, one, each)), namesakes[0])
    for key in ("level", "heal"):
        if key in play.command.arguments and key not in keys_read_by(ability):
            raise NotUnderstood(f"{ability.name} takes no {key}=")
    if budget.is_multiattack(ability) and ability.section == "action" and targets and one.sheet.listed_attacks:
        use_multiattack(play, targets, options, described=ability)
    elif not _use_as_feature(play, ability, targets):
        if targets:
            hit_record.forget_blows(play)
        elif ability.origin and ability.range:
            raise NotUnderstood(f"Name those whom {ability.name} is for")
        pay_for(play, ability)
        inner = underlying(one.sheet, ability)
        targets = areas.aim(play, ability.name, inner.range, inner.area, targets)
        take_effect(play, one.id, ability, targets, options)
        if (ability.section == "trait" or ability.cue) and play.state.active in (one.id, *targets):
            budget.note_chore(play, play.state.active or one.id, ability.name)


def _is_only_a_spell(sheet: LondolonSheet, name: str) -> bool:
    """Innate spells are counted among a creature's uses, so `use` casts them."""
    return name in srd_spells.listed_spells(sheet) and all(fold(each.name) != name for each in sheet.block.abilities)


@verb("use", "Use an ability at its own cost and limit, or a potion from the loot.", cost="action")
def use(
    play: LondolonPlay,
    name: OwnAbility,
    targets: Several = (),
    *,
    total: Number | None = None,
    damage: Points | None = None,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
    average: bool = False,
    ranged: bool = False,
    level: Annotated[int, whole(1, 9)] | None = None,
    heal: Annotated[int, whole(1)] | None = None,
    form: FormName = "",
) -> None:
    """The feature's outcomes read `level`, `heal` and `form` from the command."""
    _as_its_owner(play, name)
    if use_item(play, name, targets):
        return
    if _is_only_a_spell(play.actor.sheet, fold(name)):
        cast = cast_verbs.cast.handler
        cast(play, name, None, targets, total=total, damage=damage, mod=mod, adv=adv, dis=dis, average=average)
        return
    options = AttackOptions(roll=Circumstances(adv, dis, mod, total), damage=damage, average=average, ranged=ranged)
    _use(play, name, None, targets, options)


@verb("legendary", "Take a legendary action, at the end of another's turn.", cost="legendary")
def legendary(
    play: LondolonPlay,
    name: LegendaryAction,
    targets: Several = (),
    *,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
    average: bool = False,
) -> None:
    _as_owner(play, "legendary")
    _use(play, name, "legendary", targets, AttackOptions(roll=Circumstances(adv, dis, mod), average=average))


@verb("lair", "Take a lair action: one a round, at initiative 20.", cost="lair")
def lair(play: LondolonPlay, name: LairAction, targets: Several = (), *, average: bool = False) -> None:
    _as_owner(play, "lair")
    _use(play, name, "lair", targets, AttackOptions(average=average))


def _as_owner(play: LondolonPlay, section: Section) -> None:
    """These are taken on others' turns, so whoever is up is the wrong default."""
    if play.named is None:
        owners = [one for one in play.state.present() if one.sheet.section(section) and not one.sheet.finished]
        owners = [one for one in owners if one.id != play.state.active] or owners
        if not owners:
            raise NotUnderstood(f"Nobody here has {section} actions: ability WHO TEXT section={section} adds one")
        if len(owners) > 1:
            raise NotUnderstood(f"Say whose, as in {owners[0].tag}: {section}")
        play.named = owners[0].id


@frozen
class AbilitiesAdded(Event):
    """`block` is the whole stat block as it now stands, since a new attack can change how a Multiattack reads."""

    tag = "abilities-added"
    who: Id
    names: tuple[str, ...]
    block: StatBlock

    def apply(self, state: State) -> State:
        return with_fields(state, self.who, block=self.block)

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} gains {listed(self.names)}"


def _with_added(block: StatBlock, added: Sequence[Ability]) -> StatBlock:
    from rules.londolon.reader.abilities import linked
    from rules.londolon.reader.spellcasting import read_spellcasting

    block = with_abilities(block, added)
    is_legendary = any(each.section == "legendary" for each in added)
    return changed(
        block,
        abilities=linked(block.abilities),
        legendary_actions=block.legendary_actions or USUAL_LEGENDARY_ACTIONS * is_legendary,
        spellcasting=(read_spellcasting(added) and read_spellcasting(block.abilities)) or block.spellcasting,
    )


@verb("ability", 'Add an ability as a stat block prints it: "Bite. Melee Weapon Attack: ...".')
def ability(
    play: LondolonPlay,
    targets: Several,
    text: Text,
    *,
    section: Annotated[Section, one_of(*get_args(Section), label="SECTION")] | None = None,
) -> None:
    # Imported here so that opening a save does not compile the reader's patterns.
    from rules.londolon.reader.abilities import read_abilities
    from rules.londolon.reader.features import with_features

    for who in targets:
        block = play[who].sheet.block
        added = [
            with_features(changed(each, section=section or each.section))
            for each in read_abilities(text, block.abilities)
        ]
        play.emit(AbilitiesAdded(who, tuple(each.name for each in added), _with_added(block, added)))
        for name, pieces in resources.roll_ammunition(play, play[who], added).items():
            play.emit(resources.AmmoCounted(who, name, pieces))
