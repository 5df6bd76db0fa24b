"""Reading each named entry of a stat block: its heading, its options and what the rules can run."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import evolve, frozen

from rules.core.errors import NotUnderstood
from rules.londolon.reader.attacks import is_attack, read_attack
from rules.londolon.reader.damage import DICE, read_dice
from rules.londolon.reader.features import offers_options, with_features
from rules.londolon.reader.multiattack import read_routines, read_use
from rules.londolon.reader.prose import NUMBER, number, one_line, regular, sentences
from rules.londolon.reader.references import Repertoire
from rules.londolon.reader.saves import read_save
from rules.londolon.statblock import Ability, Limit, Section

_LONGEST = 200
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]{1,200})(?:[)\]]|$)")
# A usage with no brackets. Matches "Web, Recharge 5-6" and "Roar 3/Day".
_BARE_USAGE = re.compile(r"[ ,:-]{1,3}(recharge \d(?: ?\W ?\d)?|\d{1,2} ?/ ?day)$", re.I)
_NOTES = re.compile(r"[,;] ?|(?<=only) ", re.I)
# Matches "recharge 5-6", "recharges on a roll of 6" and "5-6".
_ROLL = re.compile(
    r"\brecha?r?ge?s?:? ?(?:on )?(?:a )?(?:roll of )?([1-6])(?![\d/])(?! (?:hour|minute|round|day))"
    r"(?: ?(?:-+|to|or) ?(?P<last>[1-6])(?![\d/]|,| or))?|^(?P<bare>[2-5]) ?-+ ?6$"
)
_TIMES = rf"(?P<uses>{NUMBER}|once|twice)(?: ?x| times?| uses?)? ?(?:/|per |a |each ) ?"
# Matches "3/day", "twice per short rest" and "1/turn".
_COUNTED = re.compile(rf"\b{_TIMES}(?P<per>day|turn|round|long rest|lr\b|short|sr\b|rest)")
# Matches "recharges after a long rest" and "short or long rest".
_AFTER_REST = re.compile(r"\brecharg.{0,60}\brest\b|^(?:short|long)[a-z /]{0,20} rest$")
# Limits that the rules do not count, and so leave in the text.
_UNCOUNTED = re.compile(r"recharge|\d{1,2} ?/ ?(?:\d{1,2} )?(?:minute|hour|night|week|month|year|day)")
# Matches "costs 2 actions" and "two legendary actions".
_COST = re.compile(rf"\b(?:costs? ({NUMBER})\b|({NUMBER}) (?:legendary )?actions?\b)")
_SECTIONS: dict[str, Section] = {"bonus action": "bonus", "reaction": "reaction", "legendary action": "legendary"}


@frozen
class Heading:
    name: str
    limit: Limit | None = None
    cost: int | None = None
    section: Section | None = None
    # What else the usage's brackets said, such as "or 4/Day in Lair" or "While Bloodied".
    remark: str = ""


def read_heading(printed: str) -> Heading:
    """Brackets that say nothing of usage, such as "(Bear Form Only)", stay in the name."""
    printed = _BARE_USAGE.sub(r" (\1)", one_line(printed)[:_LONGEST].rstrip(".,: "))
    usages = [brackets for brackets in _BRACKETS.findall(printed) if _holds_usage(brackets)]
    notes = [note for brackets in usages for note in _NOTES.split(brackets)]
    limits = {note: limit for note in notes if (limit := read_limit(regular(note)))}
    limit = next(iter(limits.values()), None)
    remarks = [note for note in notes if not _is_usage(regular(note)) or limits.get(note, limit) != limit]
    cost = next(filter(None, (_COST.search(regular(note)) for note in notes)), None)
    return Heading(
        name=_BRACKETS.sub(lambda brackets: "" if brackets[1] in usages else brackets[0], printed).strip(".,: "),
        limit=limit,
        cost=number(cost[1] or cost[2]) if cost else None,
        section=next((_SECTIONS[note.lower()] for note in notes if note.lower() in _SECTIONS), None),
        remark=", ".join(remarks),
    )


def _holds_usage(brackets: str) -> bool:
    return any(_is_usage(regular(note)) or _UNCOUNTED.match(regular(note)) for note in _NOTES.split(brackets))


def _is_usage(words: str) -> bool:
    return bool(read_limit(words) or _COST.search(words)) or words in _SECTIONS


def read_limit(words: str) -> Limit | None:
    if roll := _ROLL.search(words):
        # A lone number, as some files give it, is the lowest face.
        first, last = sorted((int(roll[1] or roll["bare"]), int(roll["last"] or 6)))
        return Limit("roll", recharge=first, recharge_to=last)
    if counted := _COUNTED.search(words):
        uses = {"once": 1, "twice": 2}.get(counted["uses"]) or number(counted["uses"])
        if counted["per"] in ("turn", "round"):
            return Limit("turn", uses)
        if "short" in words or counted["per"] in ("sr", "rest"):
            return Limit("rest", uses)
        return Limit("day", uses, long_rest=uses == 1 and counted["per"] != "day")
    if _AFTER_REST.search(words):
        return Limit("day", long_rest=True) if "long" in words and "short" not in words else Limit("rest")
    return None


_MOST_OPTIONS = 12
_WORD = r"[A-Z][\w'’-]{1,20}"
# The name of an option. Matches "weapons. Fire Breath. The" and "these: 1. Charm Ray. The".
_OPTION = re.compile(rf"(?<=[.:] )(?:\d[.)] |- )?({_WORD}(?: (?:of|the|{_WORD})){{0,3}})[.:] (?=[A-Z])")
_NOT_OPTIONS = re.compile(r"Hit|Miss|Fail|Success|Trigger|Response|Effect$|Attack(?: Roll)?$|Saving Throw")

# Reads an option, given its name, its text and the ability that offers it.
ReadOption = Callable[[str, str, Ability], Ability]


def with_options(abilities: Iterable[Ability], read: ReadOption) -> list[Ability]:
    """The options may be written within the text, or follow it as "Fire Breath" and the like."""
    listed: list[Ability] = []
    parent = None
    for ability in abilities:
        if parent is not None and _follows(ability, listed[parent]):
            listed.append(evolve(ability, shares=listed[parent].name))
            listed[parent] = evolve(listed[parent], save=listed[parent].save or ability.save)
            continue
        offers = offers_options(ability)
        options = list(_within(ability, read)) if offers else []
        parent = len(listed) if offers and len(options) < 2 else None
        listed += [evolve(ability, save=options[0].save or ability.save) if options else ability, *options]
    return listed


def _follows(ability: Ability, parent: Ability) -> bool:
    return not ability.limit and ability.section == parent.section and ability.name.split()[-1] in parent.name.split()


def _within(parent: Ability, read: ReadOption) -> Iterator[Ability]:
    starts = [found for found in _OPTION.finditer(parent.text) if not _NOT_OPTIONS.search(found[1])][:_MOST_OPTIONS]
    ends = [*(found.start() for found in starts[1:]), len(parent.text)]
    for found, end in zip(starts, ends, strict=False):
        option = read(found[1], parent.text[found.end() : end].strip(), parent)
        yield evolve(option, cost=parent.cost, shares=parent.name)


# No book comes near these. They keep the work on one creature bounded.
MOST_ENTRIES = 200
_MOST_READ = 5000
_UNNAMED = "Note"
_MOST_WORDS_IN_A_NAME = 8

# Matches "Bite. Melee" and "Web (Recharge 5-6): Ranged".
_NAMED = re.compile(r"(?P<name>(?:[^.:()]|\([^()]{0,200}\)){1,100})(?:[.:](?: |$|(?=[A-Z]))|$)")
_ATTACK_LABEL = re.compile(r"(?:(?:melee|ranged|or|weapon|spell) ){1,4}attack(?: roll)?:", re.I)
# With its slips. Matches "Multi-attack" and "Mulitattack".
_MULTIATTACK = re.compile(r"mu[lit]{2,4}[ -]?at{1,2}ack", re.I)
_STANDARD_ACTIONS = {
    **{action: action for action in ("dash", "disengage", "dodge", "help", "hide", "search")},
    "use an object": "use-object",
    "utilize": "use-object",
}
# Matches "take the disengage or hide action".
_TAKES_ACTION = re.compile(
    r"\b(?:takes?|uses?|bonus action to) (?:the |a )?(?:(?:dash|disengage|dodge|help|hide|search|use an object|utilize"
    r"|attack),? ?(?:or |and )?){1,6}(?:actions?\b|(?<! )\.|$|as a bonus|on each)"
)
_ONCE_A_ROUND = re.compile(r"can't take this action again until the start of its next turn")
_ON_A_HIT = re.compile(r"\bon a hit\b|\bif (?:the|this|that) attack hits\b")
# A heading's usage that has slipped into the text. Matches "(Recharge 6). The".
_STRAY_USAGE = re.compile(r"(\([^()]{1,60}\))[.:]? ")
# A legendary action's cost. Matches "Wing Attack (2)".
_BARE_COST = re.compile(r"\(([2-5])\)")
# Matches "as a bonus action, it" and "the ogre can use a bonus action to".
_AS_BONUS = re.compile(r"^as a bonus action|^[^,]{0,40} (?:can )?(?:uses?|takes?) a bonus action to")
_ON_DYING = re.compile(r"(?:when|if) [^,.]{1,60} dies\b")
# Matches "regains 11 (2d8 + 2) hit points" and "restores 10 hp".
_HEALS = re.compile(
    rf"\b(?:regains|restores|restoring) (?:\d{{1,4}} ?\(({DICE})\)|({DICE})|(\d{{1,4}})) "
    r"(?:hit points|hp)\b(?! equal| for| per)"
)


@frozen
class Entry:
    """An ability as printed: its heading with any usage suffix, and its text."""

    heading: str
    text: str
    section: Section = "action"


def read_abilities(text: str, known: Sequence[Ability] = ()) -> tuple[Ability, ...]:
    """Read "NAME. TEXT". A Multiattack or "makes a tail attack" may refer to the `known` abilities."""
    line = one_line(text)
    heading, rest = split_name(line)
    if _ATTACK_LABEL.match(line) or not read_heading(heading).name:
        raise NotUnderstood('An ability starts with its name and a full stop, as in "Bite. Melee Weapon Attack: ..."')
    return read_entries([Entry(heading, rest)], known)


def split_name(line: str) -> tuple[str, str]:
    """The heading and the text of "NAME. TEXT". The heading is empty if the line does not start with one."""
    named = _NAMED.match(line)
    return (named["name"], line[named.end() :]) if named else ("", line)


def read_entries(entries: Iterable[Entry], known: Sequence[Ability] = ()) -> tuple[Ability, ...]:
    """An entry with no heading continues the one before it."""
    joined: list[Entry] = []
    for count, entry in enumerate(map(_mended, entries)):
        if count == MOST_ENTRIES:
            raise NotUnderstood(f"The limit is {MOST_ENTRIES} abilities on a creature")
        if read_heading(entry.heading).name:
            joined.append(entry)
        elif joined and joined[-1].section == entry.section:
            joined[-1] = evolve(joined[-1], text=f"{joined[-1].text}\n{entry.text}")
        elif entry.text.strip():
            joined.append(evolve(entry, heading=_UNNAMED))
    return linked(list(map(with_features, _told_apart(with_options(map(_read_entry, joined), _read_option)))), known)


def _told_apart(abilities: Iterable[Ability]) -> list[Ability]:
    """Commands name an ability, so a second, different Spear in one section becomes "Spear (2)"."""
    namesakes: dict[tuple[str, Section], dict[str, int]] = {}
    named = []
    for ability in abilities:
        texts = namesakes.setdefault((ability.name, ability.section), {})
        count = texts.setdefault(ability.text, len(texts) + 1)
        named.append(ability if count == 1 else evolve(ability, name=f"{ability.name} ({count})"))
    return named


def _mended(entry: Entry) -> Entry:
    """Databases made from books hold stray paragraphs as names, and the rows of a table under their numbers."""
    if not entry.text.strip() and len(entry.heading.split()) > _MOST_WORDS_IN_A_NAME:
        return Entry("", entry.heading, entry.section)
    if entry.heading.strip(". ").isdecimal():
        name, text = split_name(one_line(entry.text))
        is_named = text and len(name.split()) <= _MOST_WORDS_IN_A_NAME // 2
        return (
            Entry(name, text, entry.section) if is_named else Entry("", f"{entry.heading}: {entry.text}", entry.section)
        )
    return entry


def linked(abilities: Sequence[Ability], known: Sequence[Ability] = ()) -> tuple[Ability, ...]:
    """Work out afresh how abilities call on each other, as is needed when a Multiattack came before its attacks."""
    repertoire = Repertoire([ability for ability in (*known, *abilities) if not _MULTIATTACK.match(ability.name)])
    return tuple(_link(ability, repertoire) for ability in abilities)


def _link(ability: Ability, repertoire: Repertoire) -> Ability:
    if ability.attack or ability.section in ("trait", "lair"):
        return ability
    words = regular(ability.text[:_MOST_READ])
    if _MULTIATTACK.match(ability.name):
        # A save here hangs on several attacks hitting, which is for the GM to judge.
        rider = ability.save or ability.deferred_save
        return evolve(ability, routines=read_routines(words, repertoire), save=None, deferred_save=rider, healing=None)
    used = read_use(words, repertoire, any_attack=ability.section == "legendary")
    if not used or (used == ability.name and ability.section == "action"):
        return ability
    if ability.save is None:
        return evolve(ability, uses=used)
    if repertoire.is_attack(used) and _ON_A_HIT.search(words):
        return evolve(ability, uses=used, save=None, deferred_save=ability.save)
    return ability


def _read_entry(entry: Entry) -> Ability:
    heading, text = entry.heading, one_line(entry.text)
    if entry.section == "legendary":
        heading = _BARE_COST.sub(r"(Costs \1 Actions)", heading)
    if (stray := _STRAY_USAGE.match(text)) and read_heading(stray[1]).limit:
        heading, text = f"{heading.rstrip('. ')} {stray[1]}", text[stray.end() :]
    return _read_ability(read_heading(heading), text, entry.section)


def _read_option(name: str, text: str, parent: Ability) -> Ability:
    return _read_ability(Heading(name), text, parent.section)


def _read_ability(heading: Heading, text: str, section: Section) -> Ability:
    words = regular(text[:_MOST_READ])
    section = _section(heading, words, section)
    called = read_save(words, after_hit=is_attack(words))
    save = called.save if called and not called.deferred else None
    # A spellcaster's "spell attack +5" belongs to its spells.
    is_casting = "spellcasting" in heading.name.lower()
    attack = None if is_casting else read_attack(heading.name, words, called.start if called else None)
    if attack and save and "on hit," in words and attack.damage[1:] == save.damage:
        # One virtual tabletop lists a save's damage with the hit, and again after these words.
        attack = evolve(attack, damage=attack.damage[:1])
    if attack and heading.limit:
        attack = evolve(attack, ammunition=None)
    heals = None if attack or save or _ON_DYING.match(words) else _HEALS.search(" ".join(sentences(words)[:2]))
    return Ability(
        name=heading.name,
        text=f"{text} ({heading.remark})" if heading.remark else text,
        section=section,
        cost=heading.cost or 1,
        limit=heading.limit or (Limit("turn") if _ONCE_A_ROUND.search(words) else None),
        attack=attack,
        save=save,
        deferred_save=called.save if called and called.deferred else None,
        bonus_actions=_bonus_actions(words, section),
        healing=read_dice(heals[1] or heals[2] or heals[3]) if heals else None,
    )


def _section(heading: Heading, words: str, printed: Section) -> Section:
    if printed not in ("trait", "action"):
        return printed
    if heading.section or heading.cost:
        return heading.section or "legendary"
    if _AS_BONUS.match(words):
        return "bonus"
    return "reaction" if words.startswith("as a reaction") else printed


def _bonus_actions(words: str, section: Section) -> tuple[str, ...]:
    granting = [sentence for sentence in sentences(words) if section == "bonus" or "bonus action" in sentence]
    offered = " ".join(found[0] for sentence in granting for found in _TAKES_ACTION.finditer(sentence))
    return tuple(verb for action, verb in _STANDARD_ACTIONS.items() if re.search(rf"\b{action}\b", offered))
