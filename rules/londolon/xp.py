"""The fifth edition's experience: for each level, and for beating a foe."""

from rules.londolon.state import Fighter

XP_FOR_LEVEL = dict(
    enumerate(
        (
            *(0, 300, 900, 2700, 6500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000, 140_000),
            *(165_000, 195_000, 225_000, 265_000, 305_000, 355_000),
        ),
        1,
    )
)


def worth(foe: Fighter) -> int | None:
    """None if it has no challenge rating, and the GM gave no figure."""
    sheet = foe.sheet
    if sheet.summoned:
        return 0
    return (sheet.form.own if sheet.form else sheet).block.xp if sheet.worth is None else sheet.worth
