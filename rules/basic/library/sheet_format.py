"""Basic's sheets in the library."""

from typing import Any

from rules.basic.state import UP, BasicSheet
from rules.core.body import body_written
from rules.core.copying import changed
from rules.core.library.sheet_format import SheetFormat, Written


class BasicFormat(SheetFormat[BasicSheet]):
    def rested(self, sheet: BasicSheet) -> BasicSheet:
        return changed(sheet, status=UP, hp=sheet.max_hp, taken=0, temp_hp=0)

    def written(self, sheet: BasicSheet) -> Written:
        body = body_written(sheet)
        return {
            **{key: body[key] for key in ("hp", "ac", "speed")},
            "init-bonus": sheet.init_bonus,
            "attacks": sheet.attacks_a_turn,
            "attack": [str(attack) for attack in sheet.attacks],
        }

    def summary(self, sheet: BasicSheet) -> dict[str, Any]:
        abilities = [
            {
                "name": each.name,
                "attack_bonus": each.bonus,
                "damage": [{"dice": str(each.damage), "type": each.damage_type or None}],
            }
            for each in sheet.attacks
        ]
        return {"ac": sheet.ac, "hp": sheet.max_hp, "current_hp": sheet.hp, "abilities": abilities}
