"""Orlandia's sheets in the library."""

from collections.abc import Mapping
from typing import Any

from rules.core.body import average_hit_points, body_summary, body_written
from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.library.sheet_format import SheetFormat, Written
from rules.orlandia.state import TRAITS, UP, Attack, OrlandiaSheet

_SCORES = (10, *range(1, 100))


class OrlandiaFormat(SheetFormat[OrlandiaSheet]):
    level_name = "HD"

    def classify(self, sheet: OrlandiaSheet) -> tuple[str, str]:
        return str(sheet.rank) if sheet.rank_is_known else "", sheet.type or sheet.profession

    def rested(self, sheet: OrlandiaSheet) -> OrlandiaSheet:
        return changed(
            sheet, status=UP, hp=sheet.max_hp, taken=0, subdual=0, times_readied=0, cast=(), used=(), temp_hp=0
        )

    def written(self, sheet: OrlandiaSheet) -> Written:
        return {
            "type": sheet.type,
            "class": sheet.profession,
            "level": sheet.level,
            "hd": str(sheet.hit_dice or ""),
            **body_written(sheet),
            "primes": ", ".join(sheet.primes),
            "bth": sheet.bth,
            "magic": sheet.magic or None,
            "ward": sheet.ward or None,
            "weight": sheet.weight,
            "spell-level": sheet.spell_level,
            "slots": ",".join(map(str, sheet.slots)),
            "spells": ", ".join(sheet.spells),
            "special": sheet.special,
            "attack": [_notation(attack) for attack in sheet.attacks],
        }

    def with_keys(self, sheet: OrlandiaSheet, keys: Mapping[str, Any]) -> OrlandiaSheet:
        if sheet.max_hp is None and sheet.hit_dice:
            average = average_hit_points(sheet.hit_dice)
            return changed(sheet, hp=average, max_hp=average)
        return sheet

    def score_giving(self, modifier: int) -> int:
        for score in _SCORES:
            if OrlandiaSheet(scores=(score,)).modifier("str") == modifier:
                return score
        raise NotUnderstood(f"No score gives {modifier:+}")

    def summary(self, sheet: OrlandiaSheet) -> dict[str, Any]:
        to_hit = sheet.base_to_hit(hero=False) if sheet.bth_is_known else None
        return {
            **body_summary(sheet),
            "hd": sheet.hit_dice and str(sheet.hit_dice),
            "class": sheet.profession or None,
            "level": sheet.level,
            "primes": list(sheet.primes),
            "abilities": [_attack_summary(attack, to_hit) for attack in sheet.attacks],
        }


def _notation(attack: Attack) -> str:
    traits = [trait for trait in TRAITS if getattr(attack, trait)]
    times = f"x{attack.times}" * (attack.times > 1)
    return " ".join(filter(None, (attack.name, str(attack.damage), attack.damage_type, *traits, times)))


def _attack_summary(attack: Attack, to_hit: int | None) -> dict[str, Any]:
    return {
        "name": attack.name,
        "attack_bonus": to_hit,
        "damage": [{"dice": str(attack.damage), "type": attack.damage_type or None}],
        "times": attack.times,
        **dict.fromkeys(("recharge", "per_day", "save")),
    }
