"""Hippogryph's sheets in the library."""

from collections.abc import Mapping
from typing import Any

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.library.sheet_format import SheetFormat, Written
from rules.hippogryph.mechanics.skills import ATTRIBUTES
from rules.hippogryph.state import TRACKS, UP, HippogryphSheet


class HippogryphFormat(SheetFormat[HippogryphSheet]):
    def classify(self, sheet: HippogryphSheet) -> tuple[str, str]:
        return "", "major" if sheet.takes_complications else "minor"

    def rested(self, sheet: HippogryphSheet) -> HippogryphSheet:
        own = (each for each in sheet.elements if each.lasting and not each.severity)
        return changed(sheet.rested(), status=UP, elements=tuple(changed(each, party=0, foes=0) for each in own))

    def carried(self, sheet: HippogryphSheet, new_ids: Mapping[Id, Id]) -> HippogryphSheet:
        return changed(sheet, elements=tuple(each for each in sheet.elements if each.lasting), suffered=0)

    def written(self, sheet: HippogryphSheet) -> Written:
        return {
            **{short: sheet.attributes.get(short, 0) for short in ATTRIBUTES},
            **{track: sheet.boxes(track).size for track in TRACKS},
            **{f"{track}-stress": sheet.boxes(track).marked or None for track in TRACKS},
            "complications": "yes" if sheet.takes_complications else "no",
            **{each.severity: each.name for each in sheet.elements if each.severity},
            "hero-points": sheet.hero_points or None,
            "defend": ", ".join(sheet.defence),
            "skill": [f"{name} {rating:+}" for name, rating in sheet.skills.items()],
            "attack": [", ".join((*each.traits, *["mental"] * each.mental)) for each in sheet.attacks],
            "element": [each.name for each in sheet.elements if not each.severity],
        }

    def summary(self, sheet: HippogryphSheet) -> dict[str, Any]:
        return {
            **super().summary(sheet),
            "attributes": {short: sheet.attributes.get(short, 0) for short in ATTRIBUTES},
            "skills": dict(sheet.skills),
            "elements": [each.name for each in sheet.elements],
            "boxes": {track: sheet.boxes(track).size for track in TRACKS},
            "hero_points": sheet.hero_points,
        }
