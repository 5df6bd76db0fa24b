"""An actor's weapon or feature as an entry of a stat block, with numbers in place of the codes in its prose."""

import re
from collections.abc import Iterator

from rules.core.body import ABILITIES
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.attacks import is_attack
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.prose import one_line, regular
from rules.londolon.statblock import DAMAGE_TYPES, SKILLS, Section
from saves.importers import phrases
from saves.importers.foundry.activities import Activity, activities
from saves.importers.foundry.actor import Actor, identifier, skill_code
from saves.importers.records import at, keyword, printed, whole

_SECTIONS: dict[str, Section] = {
    "action": "action",
    "attack": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
    "lair": "lair",
}
_PERIODS = {"sr": "Short Rest", "turn": "Turn", "turnStart": "Turn", "turnEnd": "Turn"}
_PERIODS |= dict.fromkeys(("lr", "day", "dawn", "dusk"), "Day")
# What only the GM sees: the rules, when the rest is for the players' chat, or else advice on using the app.
_SECRET = re.compile(r'<section[^<>]{0,99}class="secret[^<>]{0,99}>(.{0,9999}?)</section>', re.S)
_ADVICE = "Foundry Note"
# Matches "[[/damage 2d6 fire average]]" and "[[lookup @name lowercase]]{monster}".
_CODE = re.compile(
    r"\[\[/?(attack|damage|heal(?:ing)?|save|check|skill|item|lookup)\b([^\[\]]{0,300})\]\](?:\{([^{}]{0,200})\})?"
)
_UNIT_FOLLOWS = re.compile(r"\W{0,3}(?:<[^<>]{1,20}>)?\W{0,3}(?:damage|(?:temporary )?hit points|plus|and|or)\b", re.I)
# Matches "The dragon makes a tail attack".
_CALLS_ON_ANOTHER = re.compile(r"[^.]{1,40} makes [^.]{1,40} attacks?\b")
_FLAGS = (
    "average",
    "extended",
    "long",
    "short",
    "lowercase",
    "uppercase",
    "capitalize",
    "temp",
    "healing",
    "twoHanded",
)
_KINDS = {"attack": ("attack",), "save": ("save",), "damage": ("attack", "save", "damage"), "heal": ("heal",)}


class Item:
    def __init__(self, actor: Actor, stored: Record) -> None:
        self._actor, self._stored, self._system = actor, stored, stored["system"]
        self._activities = activities(actor, stored)

    def _first(self, *kinds: str) -> Activity | None:
        return next((each for each in self._activities.values() if not kinds or each.kind in kinds), None)

    @property
    def attacks(self) -> bool:
        return self._first("attack") is not None

    def entry(self) -> Entry:
        first = self._first("attack") or self._first()
        activation = (first.stored.get("activation") if first else None) or {}
        section = _SECTIONS.get(keyword(activation.get("type")), "action" if self.attacks else "trait")
        if section == "action" and not self.attacks and "trait" in (self._system.get("properties") or ()):
            section = "trait"
        usages = list(self._usages())[:1]
        if section == "legendary" and whole(activation.get("value")) > 1:
            usages.append(f"Costs {activation['value']} Actions")
        return Entry(printed(self._stored["name"]) + "".join(f" ({each})" for each in usages), self._text(), section)

    def _usages(self) -> Iterator[str]:
        if identifier(self._stored).startswith("legendary-resistance"):
            yield f"{self._actor.figure('resources.legres.max') or 3}/Day"
        if recharge := at(self._system, "recharge.value"):
            yield f"Recharge {recharge}"
        # Where it casts spells, each activity's uses are those of one spell.
        own = [] if len(self._activities) > 1 and self._first("cast") else self._activities.values()
        for holder in (self._system, *(each.stored for each in own)):
            uses = holder.get("uses") or {}
            recovery = uses.get("recovery") or [{"period": uses.get("per")}]
            first = recovery[0] if isinstance(recovery, list) else {"period": uses.get("per")}
            if first["period"] == "recharge":
                yield f"Recharge {first.get('formula') or 6}"
            elif first["period"] in _PERIODS and (most := self._actor.number(uses.get("max"))):
                yield f"{most}/{_PERIODS[first['period']]}"

    def _text(self) -> str:
        """The prose is trusted where it gives the numbers. Where it does not, they are put before it."""
        html = printed(at(self._system, "description.value"))
        rules = "\n".join(secret for secret in _SECRET.findall(html) if _ADVICE not in secret) or _SECRET.sub("", html)
        text = one_line(_CODE.sub(self._decoded, rules)).replace(",,", ",")
        attack, save = self._first("attack"), self._first("save")
        is_common_weapon = self._actor.is_hero and self._stored["type"] == "weapon" and not self._system.get("rarity")
        is_told = is_attack(regular(text)) or _CALLS_ON_ANOTHER.match(text)
        if attack and (is_common_weapon or not is_told):
            hit = " damage plus ".join(attack.damages())
            if attack.has("ver") and at(self._system, "damage.base"):
                hit += f" damage, or {attack.damages(two_handed=True)[0]} damage if used with two hands"
            elif hit:
                hit += " damage"
            return f"{attack.attack_line}. {f'Hit: {hit}. ' * bool(hit)}{text * (not is_common_weapon)}"
        if save and not attack and not self._actor.is_hero and save.dc and not re.search(r"\bDC ?\d", text):
            damage, half = " damage plus ".join(save.damages()), at(save.stored, "damage.onSave") == "half"
            return f"{phrases.save_sentence(save.save_ability, save.dc, damage, half=half)} {text}"
        return text

    def _decoded(self, code: re.Match[str]) -> str:
        command, label = code[1].removesuffix("ing"), code[3]
        options = dict(word.split("=", 1) for word in code[2].split() if "=" in word)
        words = [word for word in code[2].split() if "=" not in word]
        flags, words = {*words, *options.values()}, [word for word in words if word not in _FLAGS]
        chosen = self._activities.get(options.get("activity", "?"))
        if command == "lookup":
            path = "".join(words[:1])
            value = self._look_up(path.lstrip("@"), chosen or self._first()) or label or path
            return (
                value.lower()
                if "lowercase" in flags
                else value[:1].upper() + value[1:]
                if "capitalize" in flags
                else value
            )
        if label:
            return label
        if command == "item":
            named = (each["name"] for each in self._actor.items if code[2].strip().endswith(f".{each.get('_id')}"))
            return printed(next(named, " ".join(words)))
        if command in ("check", "skill"):
            return self._check(words, options) + " check" * ("long" in flags)
        fitting = (each for each in self._activities.values() if each.kind in _KINDS[command])
        chosen = chosen or next((each for each in fitting if command != "damage" or each.damages()), None)
        if command == "attack":
            return self._attack(words, chosen, extended="extended" in flags)
        if command == "save":
            return self._save(words, options, chosen) + " saving throw" * ("long" in flags)
        parts = self._damages(words, options, chosen, two_handed="twoHanded" in flags)
        if "extended" in flags and command == "damage":
            return f"Hit: {' damage plus '.join(parts)} damage" if parts else "Hit:"
        unit = " damage" if command == "damage" else " temporary" * ("temp" in flags) + " hit points"
        is_wanted = "long" in flags or not _UNIT_FOLLOWS.match(code.string, code.end())
        return " damage plus ".join(parts) + unit * is_wanted

    def _look_up(self, path: str, activity: Activity | None) -> str:
        if activity and path == "save.dc.value":
            return str(activity.dc)
        if activity and path.startswith("labels."):
            return activity.label(path.rpartition(".")[2])
        own = at(activity.stored, path) if activity else None
        found = printed(own or at(self._system, path.removeprefix("item.")) or self._actor.look_up(path))
        return str(self._actor.number(found)) if "@" in found or " + " in found else found

    def _attack(self, words: list[str], activity: Activity | None, *, extended: bool) -> str:
        if words or activity is None:
            bonus = self._actor.number(" ".join(words))
            return phrases.attack_line(bonus) if extended else f"{bonus:+}"
        return activity.attack_line if extended else f"{activity.attack_bonus:+}"

    def _save(self, words: list[str], options: dict[str, str], activity: Activity | None) -> str:
        named = [word[:3].lower() for word in (options.get("ability", ""), *words) if word[:3].lower() in ABILITIES]
        given = options.get("dc") or next((word for word in words if word[0] in "@0123456789"), "")
        ability = named[0] if named else activity.save_ability if activity else ""
        dc = self._actor.number(given) if given else activity.dc if activity else 0
        return f"DC {dc} " * bool(dc) + phrases.ability_name(ability)

    def _check(self, words: list[str], options: dict[str, str]) -> str:
        given = options.get("dc") or next((word for word in words if word[0] in "@0123456789"), "")
        named = [word.lower() for word in (*words, options.get("ability", ""), options.get("skill", ""))]
        skill = next((name for name in SKILLS if {skill_code(name), name} & set(named)), "")
        ability = next((word[:3] for word in named if word[:3] in ABILITIES and word != skill), SKILLS.get(skill, ""))
        dc = f"DC {self._actor.number(given)} " if given else ""
        return f"{dc}{phrases.ability_name(ability)}" + f" ({skill.title()})" * bool(skill)

    def _damages(
        self, words: list[str], options: dict[str, str], activity: Activity | None, *, two_handed: bool
    ) -> list[str]:
        written = " ".join((options.get("formula", ""), *words)).replace("&amp;", "&").strip()
        if not written:
            return activity.damages(two_handed=two_handed)[: 1 if two_handed else None] if activity else []
        parts = []
        for part in map(str.split, written.split("&")):
            kinds = [word for word in part if word.lower().partition("/")[0] in DAMAGE_TYPES] or [
                options.get("type", "")
            ]
            roll = self._actor.roll(
                " ".join(word for word in part if word not in kinds), activity.modifier if activity else 0
            )
            parts.append(f"{phrases.amount(*roll)} {kinds[0]}".strip())
        return parts
