"""How many of the SRD traits that change a fight run or are offered. Each is used, and its outcome checked."""

from rules.core.errors import Refusal
from tests.rules.londolon.cases import read_cases


def main() -> None:
    cases, rest = list(read_cases("traits.txt")), []
    for case in cases:
        try:
            rest += [f"{case.name}: by hand"] * any("by hand" in line for line in case.play().log)
        except (AssertionError, Refusal) as fault:
            rest.append(f"{case.name}: wrong: {fault}")
    print(f"{len(cases) - len(rest)} of {len(cases)} traits run or are offered", *rest, sep="\n  ")


if __name__ == "__main__":
    main()
