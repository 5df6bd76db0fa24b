"""The web server, on a thread of its own. It draws snapshots, and hands each request on to the screen's thread."""

import asyncio
import re
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from urllib.parse import parse_qs

import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tracker.share.addresses import Address, listen
from tracker.share.forms import Declined, Values
from tracker.share.host import Phone, Snapshot
from tracker.share.pages import ASSETS, Pages
from tracker.ui.bugs import log_bug

LARGEST_REQUEST = 4096
# For each address: so many requests at once, and then so many a second.
BURST, RATE = 100, 10
MOST_STREAMS = 64
_MOST_CONNECTIONS = 200
_SLOWEST_REQUEST = 5
# The page takes two missed beats to mean that it is out of touch.
_HEARTBEAT = 5
# Drawing shares the interpreter with the GM's screen, so it waits until that has been painted.
_AFTER_THE_SCREEN = 0.03
_COOKIE = "phone"
_PHONE = re.compile(r"[\w-]{22}", re.ASCII)
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


def _new_token() -> str:
    """About 109 bits, in letters that are hard to misread. A longer one could make the QR code outgrow 24 rows."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(22))


class RateLimit:
    def __init__(self) -> None:
        # When each address will have its whole burst again.
        self._rested_at: dict[str, float] = {}

    def allows(self, address: str, now: float) -> bool:
        rested_at = max(now, self._rested_at.get(address, now)) + 1 / RATE
        if allowed := rested_at - now <= BURST / RATE:
            self._rested_at[address] = rested_at
        return allowed


class Server:
    """Listens at once. `receive` and `count` are called on the screen's thread, by way of `post`."""

    def __init__(
        self,
        address: Address,
        snapshot: Snapshot,
        post: Callable[[Callable[[], object]], None],
        receive: Callable[[Phone, Values], None],
        count: Callable[[frozenset[Phone]], None],
    ) -> None:
        self._post, self._receive, self._count = post, receive, count
        self._pages = Pages(snapshot)
        self._limit = RateLimit()
        self._streams: Counter[Phone] = Counter()
        self._news = asyncio.Event()
        self._news_due = False
        self._token = _new_token()
        listener = listen(address)
        self._origin = f"http://{address.host}:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            self._serve,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            # Anything that it logged would land on the GM's screen.
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=0,
        )
        self._uvicorn = uvicorn.Server(config)
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        self._loop = runner.get_loop()

        def run() -> None:
            with runner:
                runner.run(self._uvicorn.serve([listener]))

        self._thread = Thread(target=run, name="share", daemon=True)
        self._thread.start()

    # For the screen's thread.

    @property
    def link(self) -> str:
        return f"{self._origin}/{self._token}/"

    def show(self, snapshot: Snapshot) -> None:
        self._pages = Pages(snapshot)
        if not self._news_due:
            self._news_due = True
            self._loop.call_soon_threadsafe(self._loop.call_later, _AFTER_THE_SCREEN, self._spread_news)

    def change_token(self) -> None:
        self._token = _new_token()
        self._loop.call_soon_threadsafe(self._spread_news)

    def stop(self) -> None:
        self.change_token()
        self._uvicorn.should_exit = True
        # So that the port is free to share on again.
        self._thread.join(1)

    # For its own.

    def _spread_news(self) -> None:
        self._news_due = False
        self._news.set()
        self._news = asyncio.Event()

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await self._respond(Request(scope, receive))
            response.headers.update(_HEADERS)
            await response(scope, receive, send)
        except (ClientDisconnect, TimeoutError):
            pass
        except Exception as error:
            # The phone gets the library's bare 500.
            log_bug(error)

    async def _respond(self, request: Request) -> Response:
        if not self._limit.allows(request.client.host if request.client else "", time.monotonic()):
            return PlainTextResponse("Too many requests. Wait a moment", 429)
        token, slash, name = request.scope["path"][1:].partition("/")
        if not secrets.compare_digest(token.encode(), self._token.encode()):
            return PlainTextResponse("Not found", 404)
        if not slash:
            return RedirectResponse(f"/{token}/")
        phone = request.cookies.get(_COOKIE, "")
        if not _PHONE.fullmatch(phone):
            phone = ""
        match request.method, name:
            case "GET", "":
                return self._page(token, phone or secrets.token_urlsafe(16))
            case "GET", "events":
                if self._streams.total() >= MOST_STREAMS:
                    return PlainTextResponse("Too many pages are open", 429)
                return StreamingResponse(self._events(token, phone), media_type="text/event-stream")
            case "GET", asset if asset in ASSETS:
                return Response(ASSETS[asset][0], media_type=ASSETS[asset][1])
            case "POST", "send":
                return await self._send(request, token, phone)
        return PlainTextResponse("Not found", 404)

    def _page(self, token: str, phone: Phone) -> Response:
        response = HTMLResponse(self._pages.page(phone))
        response.set_cookie(_COOKIE, phone, max_age=86400, path=f"/{token}", httponly=True)
        return response

    async def _events(self, token: str, phone: Phone) -> AsyncIterator[str]:
        """Whole pictures, and only the latest, so nothing piles up for a slow phone and a new one needs no history."""
        self._tally(phone, 1)
        try:
            sent, beat_at = "", 0.0
            while token == self._token:
                news, picture = self._news, self._pages.picture(phone)
                # Word of a step that changes nothing here would tell the players that something secret had happened.
                if picture != sent:
                    sent = picture
                    yield "".join(f"data: {line}\n" for line in picture.splitlines()) + "\n"
                    beat_at = self._loop.time() + _HEARTBEAT
                elif self._loop.time() >= beat_at:
                    yield "event: beat\ndata:\n\n"
                    beat_at = self._loop.time() + _HEARTBEAT
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(beat_at):
                        await news.wait()
            yield "event: over\ndata:\n\n"
        finally:
            self._tally(phone, -1)

    def _tally(self, phone: Phone, change: int) -> None:
        self._streams += Counter({phone: change})
        here = frozenset(self._streams)
        self._post(lambda: self._count(here))

    async def _send(self, request: Request, token: str, phone: Phone) -> Response:
        body = b""
        async with asyncio.timeout(_SLOWEST_REQUEST):
            async for chunk in request.stream():
                if len(body := body + chunk) > LARGEST_REQUEST:
                    return PlainTextResponse(f"The limit is {LARGEST_REQUEST:,} bytes in a request", 413)
        if not phone:
            return PlainTextResponse("Allow cookies for this page, and reload it", 400)
        values, reply = parse_qs(body.decode(errors="replace")), Future[Response]()

        def act() -> None:
            if not reply.set_running_or_notify_cancel():
                return
            response: Response = PlainTextResponse("That did not work. Tell the GM", 500)
            try:
                if token == self._token:
                    self._receive(phone, values)
                    response = Response(status_code=204)
            except Declined as why:
                response = PlainTextResponse(str(why), 409)
            finally:
                reply.set_result(response)

        self._post(act)
        return await asyncio.wrap_future(reply)
