"""How many combat spells run or are offered, each cast in a fight. Run with `python -m tests.bench.spell_figures`."""

import sys

from tests.rules.londolon.spell_cases import BY_HAND, CASES, first_fault

TARGET = 160

if __name__ == "__main__":
    faults = {name: fault for name in CASES if (fault := first_fault(name))}
    by_hand = [name for name, steps in CASES.items() if BY_HAND in steps]
    running = len(CASES.keys() - faults.keys() - set(by_hand))
    print(f"{running} of {len(CASES)} run or are offered; the target is {TARGET}")
    print(f"By hand: {', '.join(by_hand)}")
    for name, fault in faults.items():
        print(f"Wrong: {name}: {fault}")
    sys.exit(bool(faults) or running < TARGET)
