"""Challenge ratings, and the experience and proficiency bonus that go with them."""

import re

_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
_RATINGS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
_EXPERIENCE = (
    *(10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000),
    *(15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000),
    *(135_000, 155_000),
)
_XP = dict(zip(_RATINGS, _EXPERIENCE, strict=True))
_RATING = re.compile(r"(?:cr )?(\d{1,2}(?:/\d|\.\d{1,3})?)(?!\d)")
_PRINTED_XP = re.compile(r"(\d[\d,]{0,8}) ?xp|xp (\d[\d,]{0,8})")


def read_challenge(words: str) -> tuple[str, int | None]:
    """The rating and XP in regular text such as "1/4 (50 xp)" or "0.25"."""
    found, printed = _RATING.match(words), _PRINTED_XP.search(words)
    rating = found[1] if found else ""
    if "." in rating:
        rating = rating.rstrip("0").rstrip(".") or "0"
    rating = _FRACTIONS.get(rating, rating)
    return rating, int((printed[1] or printed[2]).replace(",", "")) if printed else _XP.get(rating)


def proficiency_for(challenge: str) -> int:
    return max(2, (int(challenge) + 7) // 4) if challenge.isdecimal() else 2
