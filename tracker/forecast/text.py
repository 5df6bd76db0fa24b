"""A forecast in words and figures."""

from typing import Any

from rules.core.encounter import FOES, PARTY, AnyEncounter
from rules.core.odds.verb import percent
from rules.core.system import AnySystem
from rules.solo.forecast import TRIAL_FIGHTS, Tally, chances_to_fall, left_out


def chance_and_margin(tally: Tally) -> str:
    margin = 100 * tally.margin
    return f"{percent(tally.chance)} ±{margin:.{0 if margin >= 1 else 1 if margin >= 0.1 else 2}f}"


def likely_rounds(tally: Tally) -> str:
    first, last = tally.likely_rounds
    return f"round {first}" if first == last else f"rounds {first} to {last}"


def tactics_range(tally: Tally) -> str:
    """Nothing until it is known."""
    return " to ".join(dict.fromkeys(map(percent, tally.range_by_tactics or ())))


def as_data(system: AnySystem, state: AnyEncounter, tally: Tally) -> dict[str, Any]:
    return {
        "fights": tally.fights,
        "party_wins": tally.chance,
        "margin": round(tally.margin, 6),
        "stalemates": tally.stalemates / tally.fights,
        "rounds": round(tally.mean_round, 6),
        "likely_rounds": tally.likely_rounds,
        "falls": chances_to_fall(state, tally),
        "tactics_range": tally.range_by_tactics,
        "as_brutes": tally.chances_as_brutes,
        "left_out": left_out(system, state),
    }


def _by_tactics(tally: Tally) -> list[str]:
    brutes = tally.chances_as_brutes
    ways = f"{percent(brutes[PARTY])} if it fights as brutes, {percent(brutes[FOES])} if its foes do" if brutes else ""
    return [f"By tactics, {tactics_range(tally)}: {ways} ({TRIAL_FIGHTS} more fights each)"] if brutes else []


def as_text(system: AnySystem, state: AnyEncounter, tally: Tally) -> str:
    moment = f"round {state.round}" if state.round else "the start"
    lines = [
        f"The party wins {chance_and_margin(tally)} of {tally.fights:,} played from {moment} (95% margin)",
        *_by_tactics(tally),
        *[f"Neither side wins {percent(tally.stalemates / tally.fights)}"] * bool(tally.stalemates),
        f"The fight mostly ends in {likely_rounds(tally)} ({tally.mean_round:.1f} on average)",
    ]
    if falls := chances_to_fall(state, tally):
        lines += ["Chance of falling:", *(f"  {percent(chance):>4}  {name}" for name, chance in falls.items())]
    if unused := left_out(system, state):
        lines += ["Left out:", *(f"  {kind}: {', '.join(names)}" for kind, names in unused.items())]
    ground = "The zones are used" if any(one.zone for one in state.present()) else "There is no map"
    return "\n".join([*lines, f"{ground}, and everyone fights as the autopilot would."])
