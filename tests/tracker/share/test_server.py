"""The real server, on loopback."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from rules.core.errors import Refusal
from saves.live_game import LiveGame
from tests.keyboard import Keyboard
from tracker.cli import main
from tracker.share import server
from tracker.share.addresses import USUAL_PORT, Address, candidates
from tracker.share.panel import SharePanel


class Browser:
    def __init__(self, gm):
        self.gm, self.cookie = gm, ""
        self.link = urlsplit(SharePanel.of(gm.first).server.link)

    def open(self, path, body=None):
        """Ask from another thread, while this one does the screen's work."""
        connection = HTTPConnection(self.link.netloc, timeout=10)
        target = path if path.startswith("/") else self.link.path + path
        connection.request("POST" if body else "GET", target, body, {"Cookie": self.cookie, "Connection": "close"})
        with ThreadPoolExecutor(1) as pool:
            reply = pool.submit(connection.getresponse)
            until(self.gm, reply.done)
        self.cookie = reply.result().getheader("set-cookie", self.cookie).partition(";")[0]
        return reply.result()

    def get(self, path, body=None):
        with closing(self.open(path, body)) as reply:
            return reply.status, reply.read().decode()


def until(gm, holds):
    deadline = time.monotonic() + 10
    while not holds():
        assert time.monotonic() < deadline
        gm.stack.run_posted()
        time.sleep(0.002)


def event(stream):
    return b"".join(iter(stream.readline, b"\n")).decode()


@pytest.fixture
def gm(tmp_path):
    gm = Keyboard.at_fight(tmp_path / "fight.json", "pc Aria hp=30 init=9\nadd ogre init=1\nstart")
    gm.press(":share 127.0.0.1:0⏎⎋")
    yield gm
    gm.stack.quit()


def test_a_page_follows_the_fight_and_keeps_its_hero(gm):
    phone = Browser(gm)
    assert "allow cookies" in phone.get("send", "do=claim&hero=Aria")[1].lower()
    assert phone.get(phone.link.path[:-1])[0] == 307
    status, page = phone.get("")
    assert status == 200 and "Aria's turn" in page and "//" not in page + phone.get("page.css")[1]
    assert phone.get("send", "do=claim&hero=Aria") == (204, "") and "Your turn" in phone.get("")[1]
    with closing(phone.open("events")) as stream:
        assert "30/30" in event(stream) and "default-src 'none'" in stream.getheader("content-security-policy")
        until(gm, lambda: "shared with 1" in gm.text)
        gm.press('"a secret⏎')
        time.sleep(0.1)
        gm.press("d4⏎")
        assert "26/30" in event(stream)
    until(gm, lambda: "shared with 0" in gm.text)


def test_without_the_token_there_is_nothing_and_the_gm_can_change_it_or_stop(gm):
    phone = Browser(gm)
    paths = ("/", "/events", "/page.js", "/%C3%A9/", phone.link.path[:-2] + "/")
    assert {phone.get(path) for path in paths} == {(404, "Not found")}
    with closing(phone.open("events")) as stream:
        event(stream)
        gm.press("@c")
        assert "event: over" in event(stream)
    assert (phone.get("")[0], Browser(gm).get("")[0]) == (404, 200)
    gm.press(f"s:share {phone.link.netloc}⏎")
    assert Browser(gm).link.netloc == phone.link.netloc
    gm.press("s")
    with pytest.raises(ConnectionError):
        phone.get("")


def test_requests_have_limits(gm, monkeypatch):
    phone = Browser(gm)
    phone.get("")
    assert phone.get("send", "x" * 5000) == (413, "The limit is 4,096 bytes in a request")
    assert phone.get("send", b"\xff=%ff&do")[0] == 409
    monkeypatch.setattr(server, "MOST_STREAMS", 0)
    assert phone.get("events")[0] == 429
    monkeypatch.setattr(server, "BURST", 0)
    assert phone.get("")[0] == 429


def test_the_rate_limit_is_for_each_address_and_recovers():
    limit = server.RateLimit()
    assert sum(limit.allows("a", 0) for _ in range(150)) == server.BURST
    assert limit.allows("b", 0) and sum(limit.allows("a", 1.05) for _ in range(50)) == server.RATE


def test_a_phone_that_never_reads_holds_nobody_up(gm):
    phone = Browser(gm)
    with socket.create_connection((phone.link.hostname, phone.link.port)) as stuck:
        stuck.sendall(f"GET {phone.link.path}events HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        with closing(phone.open("events")) as stream:
            gm.press("d1⏎" * 5)
            assert any("25/30" in event(stream) for _ in range(6))
        gm.press("@s")
        assert gm.notice == "The fight is no longer shared"


def test_a_port_in_use_gets_one_line(tmp_path):
    gm = Keyboard.at_fight(tmp_path / "fight.json")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        gm.press(f":share 127.0.0.1:{port}⏎")
    assert gm.notice.startswith(f"Port {port} is in use")
    gm.press("*Aria⏎")
    assert gm.notice == "" and "shared" not in gm.text


def test_an_address_is_read_without_looking_anything_up(adapters):
    adapters["wlan0"] = "192.168.1.20"
    assert candidates("") == [Address("192.168.1.20", USUAL_PORT, "wlan0")]
    assert candidates("9000") == candidates(":9000") == [Address("192.168.1.20", 9000, "wlan0")]
    assert candidates("0.0.0.0:9000") == [Address("192.168.1.20", 9000, "wlan0", everywhere=True)]
    assert candidates("localhost") == [Address("127.0.0.1", USUAL_PORT)]
    for slip in ("laptop:80", "127.0.0.1:70000", "127.0.0.1:x"):
        with pytest.raises(Refusal):
            candidates(slip)


def test_a_port_in_use_ends_the_flag_with_one_line(tmp_path, capsys):
    LiveGame(path := tmp_path / "fight.json").close()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main([str(path), "--share", f"127.0.0.1:{taken.getsockname()[1]}"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "is in use" in line
