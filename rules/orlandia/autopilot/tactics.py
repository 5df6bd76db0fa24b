"""How the autopilot plays Orlandia."""

from collections.abc import Sequence

from rules.core.autopilot.tactics import Move, Tactics
from rules.core.encounter import BRUTE, COWARDLY, Id
from rules.core.engagement import foes_in_melee
from rules.core.verbs import Command
from rules.orlandia.autopilot import casting, positioning
from rules.orlandia.autopilot.choices import PASS
from rules.orlandia.autopilot.scoring import Prospect, outnumbering
from rules.orlandia.mechanics.conditions import PINNED, grant_on, inability
from rules.orlandia.mechanics.holds import holders
from rules.orlandia.mechanics.words import CANNOT_ATTACK
from rules.orlandia.state import Fighter, OrlandiaSheet, Scene, State
from rules.orlandia.verbs import movement
from rules.orlandia.verbs.affordable import can_afford

# Done before anything else, whatever the tactic.
_FIRST_THINGS = {
    "break-pin": "struggles against the pin",
    "stand": "gets up, as the prone are easier to hit",
    "pick-up": "wants the weapon back",
    "stabilize": "tends a dying friend",
}
# The reasons for a choice, which may follow the reason for its target.
_REASONS = {
    "attack": "does best with a plain attack",
    "called-shot": "trades aim for damage",
    "two-weapon": "does best with both weapons",
    "charge": "risks a charge for the harder blow",
    "pummel": "has only fists",
    "overbear": "tries a knock-down to help the others",
    "grapple": "would rather wrestle than trade blows",
}
# These say all that there is to say.
_WHOLE_REASONS = {
    "coup-de-grace": "finishes a helpless foe",
    "pin": "tries to turn the hold into a pin",
    "injure": "keeps the pin, and uses it",
    "turn-undead": "can spare the most harm by turning the undead",
}
_BRUTISH = ("attack", "charge", "pummel", "coup-de-grace", "injure")
_RISKY = ("charge", "overbear", "grapple")

# A command, and how things stand with the foe that it is aimed at.
_Aimed = tuple[Command, Prospect]


class OrlandiaTactics(Tactics[OrlandiaSheet, Scene]):
    def choose(self, state: State, one: Fighter, commands: Sequence[Command]) -> Move:
        if (name := commands[0].verb.name) in _FIRST_THINGS:
            return Move(commands[0], _FIRST_THINGS[name])
        if (one.sheet.slots or one.sheet.features) and (
            magic := [each for each in commands if each.verb in casting.VERBS]
        ):
            if move := casting.choose(state, one, magic):
                return move
            commands = [each for each in commands if each.verb not in casting.VERBS]
        if one.zone and one.fighting and not _why_idle(one):
            commands = [command for command in commands if command.verb is not movement.move]
            if commands[0] is PASS:
                return positioning.out_of_reach(state, one)
            if move := positioning.before_striking(state, one):
                return move
        if commands[0] is PASS:
            return Move(PASS, _why_idle(one))
        prospects: dict[Id, Prospect] = {}
        aimed, outnumbered = [], outnumbering(state, one)
        for command in commands[:-1]:
            target = command.arguments.get("target") or command.arguments["targets"][0]
            if target not in prospects:
                prospects[target] = Prospect(state, one, state[target], outnumbered)
            aimed.append((command, prospects[target]))
        if one.tactic == BRUTE:
            return _as_a_brute(aimed)
        _weigh(list(prospects.values()))
        return _as_a_coward(aimed) if one.tactic == COWARDLY else _with_cunning(aimed)

    def example(self, key: str) -> str:
        return {"class": "fighter", "level": "1", "attack": '"Sword 1d8"'}.get(key) or super().example(key)

    def missing(self, one: Fighter) -> Sequence[str]:
        unknown = [key for key, number in (("hp", one.sheet.hp), ("ac", one.sheet.ac)) if number is None]
        return [*unknown, *self.missing_to_act(one)]

    def missing_to_act(self, one: Fighter) -> Sequence[str]:
        """A monster with nothing listed can still pummel, but a hero's weapon and skill are not ours to guess."""
        sheet = one.sheet
        if not one.hero:
            return ()
        skill = (("class", sheet.profession), ("level", sheet.level is not None)) if not sheet.bth_is_known else ()
        return [key for key, given in (*skill, ("attack", sheet.attacks)) if not given]

    def creature_type(self, one: Fighter) -> str:
        return one.sheet.type

    def slips_away(self, state: State, one: Fighter) -> bool:
        return False

    def give_up(self, state: State, one: Fighter) -> Command | None:
        open_to_unknown_blows = one.sheet.ac is None and foes_in_melee(state, one)
        if open_to_unknown_blows or not can_afford(state, one, movement.flee):
            return None
        return Command(movement.flee, {}, (one.id,))


def _why_idle(one: Fighter) -> str:
    if why := grant_on(one, CANNOT_ATTACK):
        return f"is {why}, and keeps away"
    return f"is {why}" if one.fighting and (why := inability(one)) and not holders(one, PINNED) else ""


def _weigh(prospects: Sequence[Prospect]) -> None:
    """Damage counts for most where each point of it removes the most threat."""
    usual = sum(each.threat for each in prospects) / sum(each.ours.hp for each in prospects)
    for each in prospects:
        each.weight = each.threat / each.ours.hp / usual


def _best(aimed: Sequence[_Aimed]) -> _Aimed:
    return max(aimed, key=lambda pair: pair[1].worth(pair[0]))


def _with_cunning(aimed: Sequence[_Aimed]) -> Move:
    command, prospect = _best(aimed)
    name = command.verb.name
    if name in _WHOLE_REASONS:
        return Move(command, _WHOLE_REASONS[name])
    if name == "attack" and "with_" not in command.arguments:
        return Move(command, "has strikes left")
    whom = _why_that_foe(prospect, [other for _, other in aimed if other is not prospect])
    return Move(command, whom if whom and name == "attack" else ", and ".join(filter(None, (whom, _REASONS[name]))))


def _why_that_foe(chosen: Prospect, others: Sequence[Prospect]) -> str:
    if others and all(chosen.ours.hp < other.ours.hp for other in others):
        return "goes for the weakest"
    if others and all(chosen.threat > other.threat for other in others):
        return "goes for the most dangerous"
    return ""


def _as_a_brute(aimed: Sequence[_Aimed]) -> Move:
    """It charges the biggest foe whatever the risk, and then hits as hard as it plainly can."""
    plain = [pair for pair in aimed if pair[0].verb.name in _BRUTISH] or aimed
    biggest = max((prospect for _, prospect in plain), key=lambda prospect: prospect.ours.hp)
    at_biggest = [pair for pair in plain if pair[1] is biggest]
    if charges := [command for command, _ in at_biggest if command.verb.name == "charge"]:
        return Move(charges[0], "charges the biggest foe")
    return Move(_best(at_biggest)[0], "hits the biggest foe in reach")


def _as_a_coward(aimed: Sequence[_Aimed]) -> Move:
    if shots := [pair for pair in aimed if any(attack.ranged for attack in pair[1].strikes(pair[0]))]:
        return Move(_best(shots)[0], "shoots from a safe distance")
    safe = [pair for pair in aimed if pair[0].verb.name not in _RISKY]
    return _with_cunning(safe) if safe else Move(PASS, "takes no risks")
