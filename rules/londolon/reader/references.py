"""Finding a creature's abilities in its own prose, where "its claws" means Claw and "stinger" means Tail Stinger."""

import re
from collections.abc import Sequence

from rules.londolon.reader.prose import NUMBER, NUMBER_WORDS, regular
from rules.londolon.statblock import Ability

MARK = "§"
_MOST_WORDS = 6
_WORD = re.compile(r"--|[^\W_]{1,40}(?:'s)?|[,:;]")
_BRACKETS = re.compile(r"\([^()]{0,200}\)")
_IRREGULAR = {"hooves": "hoof", "knives": "knife", "teeth": "tooth", "feet": "foot", "staves": "staff"}
_GRAMMAR = {
    *("a", "an", "and", "or", "of", "the", "it", "its", "in", "to", "with", "use", "make", "can", "attack", "weapon"),
    *("melee", "ranged", "spell", "form", "only", "multiattack", "cast", *NUMBER_WORDS),
}


def _stem(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    return word if word in _GRAMMAR else word.removesuffix("s").removesuffix("e") if len(word) > 3 else word


_GRAMMAR_STEMS = {_stem(word + ending) for word in _GRAMMAR for ending in ("", "s")}


def _words(text: str) -> list[str]:
    return _WORD.findall(_BRACKETS.sub("", text))


class Repertoire:
    """The abilities that another can call on."""

    def __init__(self, abilities: Sequence[Ability]) -> None:
        actions = [ability for ability in abilities if ability.section in ("action", "bonus")]
        self.abilities = [*actions, *(a for a in abilities if a.section == "trait" and (a.save or a.attack))]
        self._traits = [ability.text for ability in abilities if ability.section == "trait"]
        self._phrases: dict[tuple[str, ...], int] = {}
        names = [tuple(map(_stem, _words(regular(ability.name)))) for ability in self.abilities]
        for index, name in enumerate(names):
            self._learn(name, index)
        for index, name in sorted(enumerate(names), key=lambda pair: self.abilities[pair[0]].attack is None):
            self._learn(("".join(name),), index)
            self._learn(name[-2:], index)
            self._learn(name[-1:], index)
        for index, name in enumerate(names):
            if self.abilities[index].attack:
                self._learn(name[:1], index)

    def _learn(self, phrase: tuple[str, ...], index: int) -> None:
        if not _GRAMMAR_STEMS.issuperset(phrase):
            self._phrases.setdefault(phrase, index)

    def mark(self, text: str) -> str:
        """Regular prose as spaced words, with each ability's name replaced by MARK and its index."""
        words = _words(text)
        stems = [_stem(word) for word in words]
        marked, at = [], 0
        while at < len(words):
            index, length = self._name_at(stems[at : at + _MOST_WORDS])
            marked.append(words[at] if index is None else f"{MARK}{index}")
            at += length
        return " ".join(marked)

    def _name_at(self, stems: list[str]) -> tuple[int | None, int]:
        """The ability that these words start with, and how many of them name it. "Long sword" is Longsword."""
        for length in range(len(stems), 0, -1):
            for phrase in (tuple(stems[:length]), ("".join(stems[:length]),)):
                if phrase in self._phrases:
                    return self._phrases[phrase], length
        return None, 1

    def named(self, marked: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.abilities[int(index)].name for index in re.findall(rf"{MARK}(\d+)", marked)))

    def attacks(self, marked: str = "") -> tuple[str, ...]:
        """The attacks of the kind that a phrase such as "two melee attacks" asks for."""
        melee, ranged, weapon = "melee" in marked, "ranged" in marked, "weapon" in marked
        fitting = [
            ability
            for ability in self.abilities
            if (attack := ability.attack)
            and ability.section == "action"
            and (melee == ranged or (attack.melee if melee else attack.ranged))
            and not (weapon and attack.spell)
        ]
        return tuple(ability.name for ability in [ability for ability in fitting if not ability.limit] or fitting)

    def counted(self, limbs: str, attacks: str) -> str | None:
        """Such as "five bite attacks", if a trait says that the creature has five heads."""
        stated = re.search(rf"\bhas ({NUMBER}) {re.escape(limbs)}\b", " ".join(self._traits))
        return f"{stated[1]} {attacks}" if stated else None

    def is_attack(self, name: str) -> bool:
        return any(ability.name == name and ability.attack for ability in self.abilities)
