"""A snapshot as HTML. The templates are given the public view and one hero's own, and never the game."""

import re
from functools import cached_property
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from tracker.share.forms import LONGEST_VALUE
from tracker.share.hero import HeroView, heroes
from tracker.share.host import Phone, Seat, Snapshot
from tracker.views.public import PublicView, public_view
from tracker.views.public_crowd import folded

_TEMPLATES = Environment(
    loader=PackageLoader("tracker.share", "web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["longest_value"] = LONGEST_VALUE
_MOST_ROWS = 16
# With several dice, one number cannot say what they showed.
_ONE_DIE = re.compile(r"\(1?d\d+([+-]\d+)?\)")

ASSETS = {
    name: (files("tracker.share").joinpath("web", name).read_bytes(), kind)
    for name, kind in (("page.css", "text/css"), ("page.js", "text/javascript"))
}


class Pages:
    """Each picture is drawn once, however many tabs show it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._pictures: dict[Phone | None, str] = {}

    @cached_property
    def _public(self) -> PublicView:
        return public_view(self._snapshot.game)

    def page(self, phone: Phone) -> str:
        return _TEMPLATES.get_template("page.html").render(picture=self.picture(phone))

    def picture(self, phone: Phone) -> str:
        """All that changes on a phone's page."""
        seat = self._snapshot.seats.get(phone)
        if (key := phone if seat else None) not in self._pictures:
            self._pictures[key] = self._draw(seat)
        return self._pictures[key]

    def _draw(self, seat: Seat | None) -> str:
        game, taken = self._snapshot.game, {each.hero for each in self._snapshot.seats.values()}
        party = heroes(game.state)
        me = HeroView(game, self._public, seat.hero) if seat and any(one.id == seat.hero for one in party) else None
        asked = me.asks(seat.question) if me and seat and seat.question else ""
        return _TEMPLATES.get_template("picture.html").render(
            public=self._public,
            order=folded(self._public.figures, _MOST_ROWS),
            heroes={one.name: one.id in taken for one in party},
            me=me,
            seat=seat,
            asked=asked,
            one_die=bool(_ONE_DIE.search(asked)),
        )
