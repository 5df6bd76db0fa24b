"""Driving a phone with no server or browser: it reads the HTML that it would be sent, and fills in its forms."""

from html import unescape

from bs4 import BeautifulSoup

from tracker.share.forms import Declined
from tracker.share.pages import Pages


class Phone:
    """`receive` takes its requests, and is the host's own unless given."""

    def __init__(self, host, name, hero=None, receive=None):
        self.host, self.name, self._receive = host, name, receive or host.receive
        if hero:
            assert self.send("claim", hero=hero) == ""

    @property
    def html(self):
        return Pages(self.host.snapshot()).picture(self.name)

    @property
    def page(self):
        return BeautifulSoup(self.html, "html.parser")

    @property
    def text(self):
        return " ".join(self.page.get_text().split())

    @property
    def buttons(self):
        return [button["value"] for button in self.page.select("button")]

    @property
    def stamp(self):
        return unescape(self.html.partition('data-stamp="')[2].partition('"')[0])

    def send(self, request, stamp=None, **fields):
        """Why it was declined, or nothing."""
        values = {name: value if isinstance(value, list) else [str(value)] for name, value in fields.items()}
        try:
            self._receive(self.name, {**values, "do": [request], "stamp": [stamp or self.stamp]})
        except Declined as why:
            return str(why)
        return ""
