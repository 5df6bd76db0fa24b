"""One thing that a creature can aim at others, be it an attack, an ability or a spell, with what tactics weigh."""

from typing import Any

from attrs import frozen

from rules.core.encounter import Id
from rules.core.verbs import Command
from rules.londolon import abilities, attacking, limits, using
from rules.londolon.budget import Cost
from rules.londolon.magic import casting, slots
from rules.londolon.magic.spell import Spell
from rules.londolon.piloting.aiming import Aim
from rules.londolon.sheet import Fighter, State
from rules.londolon.statblock import Ability, Attack, Damage, Save

Targets = tuple[Id, ...]

_VERBS = {"legendary": using.legendary, "lair": using.lair}
_ORDINALS = ("First ", "Second ", "Third ")


@frozen(kw_only=True, eq=False)
class Deed:
    name: str
    cost: Cost
    aim: Aim
    # It is one or the other. `again` is a spell that is running already.
    ability: Ability | None = None
    spell: Spell | None = None
    slot: int = 0
    again: bool = False

    attack: Attack | None = None
    save: Save | None = None
    # What a hit deals, or what is dealt with no roll at all; its mean; and how many times it is made.
    damage: tuple[Damage, ...] = ()
    mean: float = 0
    shots: int = 1
    qualities: tuple[str, ...] = ()
    # The mean of what it heals.
    healing: float = 0
    # It is for allies.
    kindly: bool = False
    # It can run out. One that recharges comes back by itself, so there is no point in saving it.
    limited: bool = False
    recharges: bool = False
    # It does nothing but roll to hit and deal damage.
    plain: bool = False

    @property
    def is_weapon_attack(self) -> bool:
        """Whether it is made with the Attack action."""
        return self.cost == "action" and self.ability is not None and self.ability.attack is not None

    def is_ready(self, state: State, one: Fighter) -> bool:
        """Whether the creature has what this takes, apart from the action or the like that pays for it."""
        if self.spell:
            running = casting.lasting_slot(one, self.spell) if self.spell.again else None
            if self.again:
                return running == self.slot and self.name not in one.sheet.spent.chores
            short = slots.shortage(one, self.spell, self.slot) or slots.turn_objection(state, one, self.slot, self.cost)
            return running is None and not short
        assert self.ability
        inner = abilities.underlying(one.sheet, self.ability)
        return limits.is_ready(state, one, self.ability) and limits.is_ready(state, one, inner) and self._is_next(one)

    def _is_next(self, one: Fighter) -> bool:
        """A sphinx's roars come in order."""
        if not (self.ability and self.ability.shares and self.name.startswith(_ORDINALS)):
            return True
        gone = one.sheet.used.get(self.ability.shares, 0)
        return gone < len(_ORDINALS) and self.name.startswith(_ORDINALS[gone])

    def command(self, who: Id, targets: Targets, **flags: Any) -> Command:
        arguments: dict[str, Any]
        if self.spell:
            verb, arguments = casting.cast, {"name": self.name, "targets": targets}
            arguments |= {"again": True} if self.again else {"level": self.slot}
        elif self.is_weapon_attack:
            verb, arguments = attacking.attack, {"target": targets[0], "with_": self.name}
        else:
            verb, arguments = _VERBS.get(self.cost, using.use), {"name": self.name, "targets": targets}
        return Command(verb, arguments | flags, (who,))
