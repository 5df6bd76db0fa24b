"""The real program shared with eight phones on loopback, beside the same fight unshared."""

import re
import statistics
import sys
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from saves.examples import read_script
from saves.live_game import LiveGame
from tests.bench.figures import Ratio, report
from tests.bench.screen_speed import key_time, opened, until_silent

_KEYS = 40


def write_fight(path):
    """Eight heroes with full sheets, against twelve goblins. Returns their names."""
    with LiveGame(path, "londolon", seed=1) as save:
        for suffix in ("", "a"):
            for line in read_script("londolon-heroes")[1]:
                save.run(re.sub(r"^(\w+ \w+)", rf"\1{suffix}", line))
        for command in ("add 12 goblin", "start", *["next"] * 60):
            save.run(command)
        return [one.name for one in save.game.state.combatants.values() if one.hero]


class Phone:
    """Holds a hero, and notes when each picture has arrived whole."""

    def __init__(self, link, hero):
        self.arrivals = []
        connection = HTTPConnection(link.netloc)
        connection.request("GET", link.path)
        with connection.getresponse() as page:
            cookie = {"Cookie": page.getheader("set-cookie").partition(";")[0]}
            page.read()
        connection.request("POST", f"{link.path}send", f"do=claim&hero={hero}", cookie)
        with connection.getresponse() as reply:
            assert reply.status == 204
        connection.request("GET", f"{link.path}events", headers=cookie)
        Thread(target=self._follow, args=[connection.getresponse()], daemon=True).start()

    def _follow(self, stream):
        with suppress(Exception):
            while chunk := stream.read1():
                if b"</main>" in chunk:
                    self.arrivals.append(time.perf_counter())


def measure():
    with tempfile.TemporaryDirectory() as home:
        heroes, _ = (write_fight(Path(home, f"{name}.json")) for name in ("plain", "shared"))
        plain, shared = (opened(["-m", "tracker", Path(home, f"{name}.json")], home) for name in ("plain", "shared"))
        with closing(plain), closing(shared):
            shared.send(":share 127.0.0.1:0\r")
            shared.expect(rb"http://[\d.:]+/[\w-]+/")
            link = urlsplit(shared.after.decode())
            shared.send("\x1b")
            phones = [Phone(link, hero) for hero in heroes]
            time.sleep(1)
            until_silent(plain), until_silent(shared)
            alone, together, delays = [], [], []
            for _ in range(_KEYS):
                alone.append(key_time(plain))
                seen, began = [len(phone.arrivals) for phone in phones], time.perf_counter()
                together.append(key_time(shared))
                while any(len(phone.arrivals) == count for phone, count in zip(phones, seen, strict=True)):
                    time.sleep(0.01)
                delays.append(max(phone.arrivals[-1] for phone in phones) - began)
    alone, together, delay = (statistics.median(each) * 1e3 for each in (alone, together, delays))
    yield Ratio("key to the last of 8 phones / limit", delay, 100, 1)
    yield Ratio("key with 8 phones / unshared", together, alone, 1.3)


if __name__ == "__main__":
    sys.exit(report(measure()))
