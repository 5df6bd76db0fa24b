"""What `pc`, `add` and `set` do to a sheet."""

from collections.abc import Mapping
from typing import Any

from rules.core.body import average_hit_points, wants_hit_dice, with_body
from rules.core.copying import changed
from rules.core.events import Remarked
from rules.orlandia.keys import hit_point_dice, with_keys
from rules.orlandia.library.bestiary import Bestiary
from rules.orlandia.mechanics.damage import status_of
from rules.orlandia.state import DYING, Fighter, OrlandiaPlay, OrlandiaSheet

_STAT_LINE = {"hd", "hp", "ac"}
_OWN_CREATURE = Remarked("With hd=, hp= and ac= it is a creature of your own, and takes nothing from the bestiary")


def equip(play: OrlandiaPlay, one: Fighter, keys: Mapping[str, Any], *, fresh: bool) -> OrlandiaSheet:
    sheet = one.sheet
    if fresh and keys.keys() >= _STAT_LINE and (starter := Bestiary().creature(one.kind)) and starter.sheet is sheet:
        sheet = OrlandiaSheet()
        if _OWN_CREATURE not in play.events:
            play.emit(_OWN_CREATURE)
    if fresh and "hd" in keys and sheet.hit_dice:
        # The listed hit points went with the listed hit dice.
        sheet = changed(sheet, hp=average_hit_points(keys["hd"]), max_hp=average_hit_points(keys["hd"]))
    sheet = with_keys(sheet, keys, fresh=fresh)
    sheet = with_body(sheet, keys, fresh=fresh, rolled_hp=_rolled_hit_points(play, sheet, keys))
    if "status" in keys:
        return changed(sheet, status=keys["status"])
    if sheet.hp is not None and any(key in keys for key in ("hp", "max-hp", "subdual")):
        stable = "hp" not in keys and sheet.status != DYING
        status = status_of(play.state, changed(one, sheet=sheet), sheet.hp, sheet.subdual, stable=stable)
        return changed(sheet, status=status)
    return sheet


def _rolled_hit_points(play: OrlandiaPlay, sheet: OrlandiaSheet, keys: Mapping[str, Any]) -> int | None:
    if not wants_hit_dice(keys):
        return None
    scored = with_body(sheet, {"con": keys.get("con", sheet.score("con"))}, fresh=False)
    return max(1, play.roll(hit_point_dice(sheet, scored.modifier("con")), purpose="hit points").total)
