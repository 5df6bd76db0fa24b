"""The reader in reverse: a creature as the lines that would be read back into it."""

from collections.abc import Sequence

from rules.core.encounter import Creature
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import Ability, Defence, Limit
from rules.londolon.state import LondolonSheet


def heading_of(ability: Ability) -> str:
    """The name with its usage and cost, as in "Fire Breath (Recharge 5-6)"."""
    notes = [f"Costs {ability.cost} Actions"] if ability.cost != 1 else []
    notes += [_usage(ability.limit)] if ability.limit else []
    return f"{ability.name} ({', '.join(notes)})" if notes else ability.name


def with_own_entries(abilities: Sequence[Ability]) -> list[Ability]:
    """Without any option that stands within its parent's text, since it will be read from there again."""
    texts = {ability.name: ability.text for ability in abilities}
    return [each for each in abilities if not (each.shares and each.text in texts.get(each.shares, ""))]


def draft_of(creature: Creature) -> Draft:
    sheet = creature.sheet
    assert isinstance(sheet, LondolonSheet)
    block, casting = sheet.block, sheet.block.spellcasting
    return Draft(
        name=creature.name,
        kind=f"{sheet.size} {block.type}",
        ac=_figure(sheet.ac),
        hp=_figure(sheet.max_hp) + (f" ({block.hit_dice})" if block.hit_dice else ""),
        speed=block.speeds or f"{sheet.speed} ft.",
        scores=[str(score) for score in sheet.scores],
        initiative=_figure(block.initiative),
        saves=", ".join(f"{ability} {bonus:+}" for ability, bonus in block.saves.items()),
        skills=", ".join(f"{skill} {bonus:+}" for skill, bonus in block.skills.items()),
        vulnerabilities=_defences(block.vulnerabilities),
        resistances=_defences(block.resistances),
        immunities=_defences(block.immunities),
        condition_immunities=", ".join(block.condition_immunities),
        senses=block.senses,
        languages=block.languages,
        challenge=block.challenge + (f" ({block.xp} XP)" if block.xp is not None else ""),
        proficiency=str(block.proficiency),
        entries=[Entry(heading_of(each), each.text, each.section) for each in with_own_entries(block.abilities)],
        legendary=f"{block.legendary_actions} legendary actions" if block.legendary_actions else "",
        spells=", ".join(casting.prepared) if casting else "",
        slots=",".join(map(str, casting.slots)) if casting else "",
        hero=creature.hero,
    )


def _usage(limit: Limit) -> str:
    if limit.per == "roll":
        return f"Recharge {limit.faces}".replace("–", "-")
    if limit.long_rest:
        return "Recharges after a Long Rest"
    if limit.per == "rest":
        return "Recharges after a Short or Long Rest" if limit.uses == 1 else f"{limit.uses}/Short Rest"
    return f"{limit.uses}/{limit.per.capitalize()}"


def _figure(number: int | None) -> str:
    return "" if number is None else str(number)


def _defences(defences: tuple[Defence, ...]) -> str:
    return "; ".join(defence.text for defence in defences)
