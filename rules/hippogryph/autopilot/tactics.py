"""How the autopilot plays a scene: whom to attack, when to set up, when to invoke, and when to leave."""

from collections.abc import Sequence

from rules.core.autopilot.tactics import Move, Tactics
from rules.core.encounter import BRUTE, COWARDLY, CUNNING, RANDOM
from rules.core.events import Event
from rules.core.verbs import Command
from rules.hippogryph.autopilot import choices as choices_autopilot
from rules.hippogryph.autopilot import options, positioning, scoring
from rules.hippogryph.mechanics import elements, hero_points
from rules.hippogryph.mechanics.damage import Scale, capacity
from rules.hippogryph.mechanics.skills import rating
from rules.hippogryph.mechanics.turns import takes_turns
from rules.hippogryph.state import TRACKS, Approach, Contest, Fighter, HippogryphSheet, Scene, State, camp
from rules.hippogryph.verbs import actions, invoke, outcomes, story, turns

# What an invoke must gain, in stress. Turning a miss into the lightest hit just clears the first.
_SURE_PRICE = 1.2
_GAMBLE_PRICE = 1.5
# One roll is worth a second hero point only when much hangs on it.
_SECOND_POINT_PRICE = 2.5
# What a free invoke in hand is worth, at least. It is never worth less than the best attack that it could repeat.
_INVOKE_WORTH = 2.0
# It is worth more at the start of a long exchange, to someone with no hero points to spare.
_OPENING_WORTH = 3.0
_LONG_ENDURANCE = 8
# A side with this many times less fight left in it has lost.
_HOPELESS = 5


class HippogryphTactics(Tactics[HippogryphSheet, Scene]):
    def choose(self, state: State, one: Fighter, commands: Sequence[Command]) -> Move:
        if state.scene.hits:
            only_boxes = len(commands[0].arguments) == 1
            return Move(commands[0], "" if only_boxes else "takes the lightest complications that will do")
        if contest := state.scene.contest:
            return _invoke(state, contest, one, commands) or _settle(state, contest, one, commands)
        if commands[0].verb is turns.next_:
            return _hand_off(state, one, commands)
        if one.tactic == CUNNING and one.morale is None and _is_beaten(state, one):
            return Move(_concession(one), "concedes while it still pays: the fight is lost")
        return (positioning.before_acting(state, one) if one.zone else None) or _act(state, one, commands)

    def openings(self, state: State) -> Sequence[Command]:
        """No die says who goes first, so a forecast lets each side open as often."""
        firsts = {one.side: one.id for one in reversed(state.present()) if takes_turns(one)}
        return [Command(turns.start, {"who": who}) for who in firsts.values()]

    def slips_away(self, state: State, one: Fighter) -> bool:
        return False

    def give_up(self, state: State, one: Fighter) -> Command | None:
        return None if state.scene.pending else _concession(one)

    def acts_off_turn(self, one: Fighter) -> bool:
        return one.auto and one.tactic != RANDOM

    def react(self, state: State, one: Fighter, events: Sequence[Event]) -> Move | None:
        """Take its own roll up again, once the defender has had their say."""
        contest = state.scene.open_roll
        if contest is None or contest.actor.who != one.id:
            return None
        answered = any(isinstance(each, invoke.Invoked | invoke.LetStand) and each.who != one.id for each in events)
        choices = choices_autopilot.choices(state)
        return self.choose(state, one, choices.commands) if answered and choices and choices.who == one.id else None


def _concession(one: Fighter) -> Command:
    return Command(story.concede, actors=(one.id,))


def _endurance(member: Fighter) -> int:
    """The least stress that would take them out."""
    return 1 + min(capacity(member.sheet, track) for track in TRACKS)


def _allies(state: State, one: Fighter) -> list[Fighter]:
    return [each for each in state.combatants.values() if each.side == one.side and takes_turns(each)]


def _is_beaten(state: State, one: Fighter) -> bool:
    if not one.sheet.suffered or _endurance(one) > 2:
        return False
    return _HOPELESS * sum(map(_endurance, _allies(state, one))) <= sum(map(_endurance, state.opponents(one)))


def _act(state: State, one: Fighter, commands: Sequence[Command]) -> Move:
    attacks = [each for each in commands if each.verb is actions.attack]
    setting_up = next(each for each in commands if each.verb is actions.advantage)
    if not attacks:
        return Move(setting_up, "holds the line, and makes ready")
    if one.tactic == BRUTE:
        toughest = max(attacks, key=lambda each: _endurance(state[each.arguments["target"]]))
        return Move(toughest, "goes for the toughest" if len(attacks) > 1 else "attacks")
    scale = Scale.of(state)

    def weigh(command: Command) -> tuple[float, float]:
        """The share of the way to taking the target out that the attack should go, and what it is worth."""
        target = state[command.arguments["target"]]
        approach = Approach(command.arguments["using"], command.arguments["mental"])
        worth = scoring.of_attack(state, scale, one, approach, target)
        return worth / (capacity(target.sheet, approach.track) + 1), worth

    (_, worth), attack = max(((weigh(each), each) for each in attacks), key=lambda weighed: weighed[0])
    if move := _set_up(state, one, setting_up, state[attack.arguments["target"]], worth):
        return move
    if len(state.opponents(one)) > 1:
        return Move(attack, "goes for whoever is nearest to being taken out")
    return Move(attack, "attacks where the defence is weakest" if len(attacks) > 1 else "presses the attack")


def _set_up(state: State, one: Fighter, command: Command, target: Fighter, attack_worth: float) -> Move | None:
    """Create an advantage, if the side has none in hand and its best attacker would make more of it."""
    if elements.free_to(state, camp(one)):
        return None
    scale = Scale.of(state)
    best, striker = max(
        (scoring.of_attack(state, scale, ally, approach, target), ally.id)
        for ally in _allies(state, one)
        for approach in options.attacks(ally.sheet)
    )
    added = rating(one.sheet, command.arguments["using"])
    invokes = scoring.invokes_expected(added, command.arguments["difficulty"])
    long_exchange = max(_endurance(one), _endurance(target)) >= _LONG_ENDURANCE
    opening = state.round == 1 and long_exchange and hero_points.points_of(state, one) < 2
    if invokes * max(best, _OPENING_WORTH if opening else _INVOKE_WORTH) <= attack_worth:
        return None
    helps = striker != one.id and best > attack_worth
    return Move(command, "sets up a stronger ally" if helps else "sets up a better chance")


def _invoke(state: State, contest: Contest, one: Fighter, commands: Sequence[Command]) -> Move | None:
    invokes = {each.arguments["reroll"]: each for each in commands if each.verb is invoke.invoke}
    effort = next(each for each in contest.efforts if each.who == one.id)
    acting = effort is contest.actor
    if not invokes or (one.tactic == BRUTE and not acting):
        return None
    free = bool(invoke.free_for(state, contest, one))
    if one.tactic == COWARDLY and acting and not free:
        return None
    roll, sign = scoring.OpenRoll(state, contest), 1 if acting else -1
    bonus = sign * (roll.after_shift(sign * invoke.INVOKE_BONUS) - roll.now)
    reroll = sign * (roll.after_reroll(effort) - roll.now)
    least = _SECOND_POINT_PRICE if effort.invoked and not free else 0
    if reroll > max(bonus, least, _GAMBLE_PRICE):
        return Move(invokes[True], "invokes: a new die should do better")
    if bonus <= max(least, _SURE_PRICE):
        return None
    turned = (roll.now == 0) != (roll.after_shift(sign * invoke.INVOKE_BONUS) == 0)
    reason = "turns the roll" if turned else "takes them out" if acting else "keeps them in the scene"
    return Move(invokes[False], f"invokes: +{invoke.INVOKE_BONUS} {reason}")


def _settle(state: State, contest: Contest, one: Fighter, commands: Sequence[Command]) -> Move:
    buying = next((each for each in commands if each.arguments.get("cost")), None)
    if buying is None or one.tactic == COWARDLY or (target := outcomes.victim(contest)) is None:
        return Move(commands[0])
    if one.tactic == BRUTE or capacity(state[target].sheet, contest.aim.track) < capacity(one.sheet, "physical"):
        return Move(buying, "can better afford to trade blows")
    return Move(commands[0])


def _hand_off(state: State, one: Fighter, commands: Sequence[Command]) -> Move:
    if one.tactic != BRUTE and len(commands) > 1:
        for command in commands:
            if command.arguments and state[command.arguments["who"]].side == one.side:
                return Move(command, "hands off to an ally")
    return Move(commands[0])
