"""What using one of an actor's items rolls. Foundry calls each way of using an item an activity."""

from typing import Any

from attrs import frozen

from rules.core.body import ABILITIES
from rules.londolon.reader.fivebits import Record
from saves.importers import phrases
from saves.importers.foundry.actor import Actor
from saves.importers.records import at, keyword, printed, whole

_ATTACK_KINDS = ("mwak", "rwak", "msak", "rsak")
# Listed among the types of damage.
HEALING = ("healing", "temphp")
_UNITS = {"ft": "feet", "mi": "miles", "m": "m"}
_SHAPES = {"radius": "emanation"}
_TRAINING = {"simple": "sim", "martial": "mar"}


@frozen
class Activity:
    actor: Actor
    item: Record
    stored: Record

    @property
    def kind(self) -> str:
        return keyword(self.stored.get("type"))

    def _own(self, path: str) -> Any:
        """What the item says, for all its activities."""
        return at(self.item["system"], path)

    def has(self, quality: str) -> bool:
        held = self._own("properties") or ()
        return bool(held.get(quality)) if isinstance(held, dict) else quality in held

    @property
    def _is_ranged(self) -> bool:
        way = at(self.stored, "attack.type.value")
        return bool(way == "ranged") if way else printed(self._own("type.value")).endswith("R")

    @property
    def _is_spell(self) -> bool:
        return bool(at(self.stored, "attack.type.classification") == "spell")

    @property
    def modifier(self) -> int:
        named = at(self.stored, "attack.ability") or at(self.stored, "save.dc.calculation")
        if named or self._is_spell:
            return self.actor.modifier(named or "spellcasting")
        is_natural = self._own("type.value") == "natural" or (self.item["type"] != "weapon" and not self.actor.is_hero)
        usable = ("str", "dex") if is_natural or self.has("fin") else ("dex",) if self._is_ranged else ("str",)
        return max(map(self.actor.modifier, usable))

    def _standing_bonus(self, to: str) -> int:
        kind = _ATTACK_KINDS[self._is_ranged + 2 * self._is_spell]
        return self.actor.figure(f"bonuses.{kind}.{to}") + self.actor.number(self._own("magicalBonus"))

    @property
    def _is_trained(self) -> bool:
        if self._own("proficient") is not None:
            return bool(self._own("proficient"))
        category = _TRAINING.get(printed(self._own("type.value"))[:-1])
        known = at(self.actor.system, "traits.weaponProf.value") or ()
        return not (self.actor.is_hero and category) or category in known or self._own("type.baseItem") in known

    @property
    def attack_bonus(self) -> int:
        given = self.actor.number(at(self.stored, "attack.bonus"), self.modifier)
        if at(self.stored, "attack.flat"):
            return given
        return given + self.modifier + self.actor.proficiency * self._is_trained + self._standing_bonus("attack")

    @property
    def attack_line(self) -> str:
        reach, ranges = whole(self._own("range.reach")), list[int]()
        far = [
            self.actor.number(self._own("range.value") or at(self.stored, "range.value")),
            whole(self._own("range.long")),
        ]
        if self._is_ranged:
            reach, ranges = 0, far
        elif self.has("thr") and all(far):
            reach, ranges = reach or 5, far
        elif not reach:
            reach = 10 if self.has("rch") else far[0]
        return phrases.attack_line(self.attack_bonus, reach=reach, ranges=ranges, spell=self._is_spell)

    @property
    def save_ability(self) -> str:
        return printed(at(self.stored, "save.ability"))[:3]

    @property
    def dc(self) -> int:
        way = at(self.stored, "save.dc.calculation")
        is_worked_out = way in (*ABILITIES, "spell", "spellcasting")
        given = at(self.stored, "save.dc.formula")
        # With no spellcasting ability, the number that was typed in is the better guess.
        if given and way in ("spell", "spellcasting") and not self.actor.caster:
            return self.actor.number(given)
        return self.actor.dc(way) if is_worked_out else self.actor.number(given)

    def label(self, kind: str) -> str:
        """Its duration, range, area or targets, in words."""
        part = {"affects": "target.affects", "template": "target.template"}.get(kind, kind)
        held = at(self.stored, part) or {}
        match kind:
            case "duration" | "range":
                amount, unit = self.actor.number(held.get("value")), printed(held.get("units"))
                return f"{amount} {_UNITS.get(unit, unit + 's' * (amount > 1))}" if amount else ""
            case "template":
                shape = printed(held.get("type"))
                return f"{self.actor.number(held.get('size'))}-foot {_SHAPES.get(shape, shape)}" * bool(shape)
            case "affects":
                count = self.actor.number(held.get("count"))
                how_many = count if count > 1 else "one" if count or not self.label("template") else "each"
                return f"{how_many} {printed(held.get('type')) or 'creature'}{'s' * (count > 1)}"
        return ""

    def damages(self, *, two_handed: bool = False) -> list[str]:
        """Each as "5 (1d6 + 2) slashing"."""
        parts = [self.stored["healing"]] if self.kind == "heal" else at(self.stored, "damage.parts") or ()
        listed = [self._damage(_formula(part), part) for part in parts if _formula(part)]
        base = self._own("damage.base") or {}
        if self.kind != "attack" or at(self.stored, "damage.includeBase") is False or not _formula(base):
            return listed
        formula = _formula(base)
        if two_handed:
            larger = base | {"denomination": whole(base.get("denomination")) + 2}
            formula = _formula(self._own("damage.versatile") or {}) or _formula(larger)
        # A weapon's dice always bring the modifier with them. A flat amount does not.
        is_natural_spell = self._is_spell and self._own("type.value") == "natural"
        if "@mod" not in formula and self.actor.roll(formula)[0] and not is_natural_spell:
            formula += " + @mod"
        more = 0 if at(self.stored, "attack.flat") else self._standing_bonus("damage")
        return [self._damage(f"{formula} + {more}", base), *listed]

    def _damage(self, formula: str, part: Record) -> str:
        kind = next((each for each in part.get("types") or () if each not in HEALING), "")
        return f"{phrases.amount(*self.actor.roll(formula, self.modifier))} {kind}".strip()


def _formula(part: Record) -> str:
    if at(part, "custom.enabled"):
        return printed(part["custom"].get("formula"))
    dice = f"{part['number']}d{part['denomination']}" if part.get("number") and part.get("denomination") else ""
    return printed([dice, part.get("bonus")], " + ")


def activities(actor: Actor, item: Record) -> dict[str, Activity]:
    """By id, in the order that the sheet shows."""
    held = item["system"].get("activities")
    ordered = sorted((_from_version_3(item["system"]) if held is None else held).items(), key=_position)
    return {key: Activity(actor, item, stored) for key, stored in ordered}


def _position(keyed: tuple[str, Record]) -> int:
    return whole(keyed[1].get("sort"))


def _from_version_3(system: Record) -> dict[str, Record]:
    """There an item does one thing, and says so in its own fields."""
    kind, save = system.get("actionType") or "", system.get("save") or {}
    listed = at(system, "damage.parts") or ()
    parts: list[Any] = [{"custom": {"enabled": True, "formula": formula}, "types": [what]} for formula, what in listed]
    if parts and system.get("magicalBonus"):
        parts[0]["custom"]["formula"] += f" + {system['magicalBonus']}"
    activity: dict[str, Any] = {
        "type": "attack" if kind in _ATTACK_KINDS else "save" if save.get("ability") else "utility",
        "activation": {"type": at(system, "activation.type"), "value": at(system, "activation.cost")},
        "attack": {
            "ability": system.get("ability"),
            "bonus": at(system, "attack.bonus") or system.get("attackBonus"),
            "flat": at(system, "attack.flat"),
            "type": {
                "value": "ranged" if kind[:1] == "r" else "melee",
                "classification": "spell" * (kind[1:] == "sak"),
            },
        },
        "damage": {"parts": parts},
    }
    if activity["type"] == "save":
        activity["save"] = {
            "ability": save["ability"],
            "dc": {"calculation": save.get("scaling"), "formula": save.get("dc")},
        }
    return {"": activity}
