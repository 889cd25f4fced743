"""The application: the API, the page's files, and what every response carries."""

import mimetypes
import os
import threading
import warnings
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from pathlib import Path
from socket import gethostname
from urllib.parse import urlencode

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from .. import Book, __version__
from ..errors import InputError, InputWarning, OutOfMemoryError, RollbookError
from ..page import STATIC, config
from .api import read_upload, router
from .lanes import BusyError, Lane
from .parameters import checked, routes_parameters

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
SLOW_ROUTES = ("/api/stats", "/api/review")  # a request may take seconds, and a gigabyte
QUICK_AT_ONCE, SLOW_AT_ONCE = 3, 1
RETRY_AFTER = {"Retry-After": "10"}  # seconds

Answering = Callable[[Request], Awaitable[Response]]


class Tables:
    """The current tables: a build while the server runs takes effect with the next request."""

    def __init__(self, book: Book, game: str | None) -> None:
        self._book, self._lock = book, threading.Lock()
        self.default_game = book.scorecard(game).game  # which also refuses a game that is not built

    def book(self) -> Book:
        with self._lock:
            if self._book.outdated:  # requests that still use the old one keep it alive
                self._book = Book(self._book.data_dir)
            return self._book


def _is_misdirected(request: Request) -> bool:
    """Whether a request reached the loopback address under a stranger's name, as a web page can make a browser do."""
    own_address, _ = request.scope["server"]
    name = request.url.hostname or ""
    if (
        not ip_address(own_address).is_loopback
        or name in (gethostname().lower(), "localhost")
        or name.endswith(".localhost")
    ):
        return False
    try:
        ip_address(name)
    except ValueError:
        return True
    return False


def _for_the_client(request: Request, message: str, data_dir: Path) -> str:
    """Return a message without this machine's folders. Only a client on this machine gets the one in a command."""
    cause, has_option, folder = message.partition(" --data ")
    cause = cause.replace(f"{data_dir}{os.sep}", "").replace(str(data_dir), "the data folder")
    is_local = request.client is not None and request.client.host in ("127.0.0.1", "::1")
    return f"{cause} --data {folder if is_local else 'DATA_FOLDER'}" if has_option else cause


def _problem(detail: object, status: int) -> Response:
    return JSONResponse({"detail": detail}, status, RETRY_AFTER if status == 503 else None)


def create_app(book: Book, game: str | None) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the network, so only /openapi.json is served.
    app = FastAPI(title="rollbook", version=__version__, docs_url=None, redoc_url=None)
    app.state.tables = Tables(book, game)
    warnings.simplefilter("ignore", InputWarning)  # an answer lists them for the client
    app.include_router(router)
    mimetypes.add_type("text/javascript", ".js")  # some Windows machines say otherwise, and modules then fail
    app.add_route("/config.js", lambda _: Response(config(), media_type="text/javascript"))
    app.mount("/", StaticFiles(directory=STATIC, html=True))

    parameters = routes_parameters(app.openapi())
    quick, slow = Lane(QUICK_AT_ONCE), Lane(SLOW_AT_ONCE)

    @app.exception_handler(RequestValidationError)
    def refuse_malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return _problem(f"{first['loc'][-1]}: {first['msg']}.", 400)

    async def answer_in_turn(request: Request, answer: Answering) -> Response:
        route = request.url.path
        if route not in parameters:  # one of the page's files
            return await answer(request)
        request.scope["query_string"] = urlencode(
            checked(request.query_params.multi_items(), parameters[route])
        ).encode()
        if request.method == "POST":
            request.state.upload = await read_upload(request)
        async with (slow if route in SLOW_ROUTES else quick).turn():
            return await answer(request)

    async def answer_or_refuse(request: Request, answer: Answering) -> Response:
        if _is_misdirected(request):
            return _problem("this server answers only as localhost; see --host.", 400)
        try:
            return await answer_in_turn(request, answer)
        except HTTPException as error:
            return _problem(error.detail, error.status_code)
        except BusyError:
            return _problem("the server is busy with other requests. Try again in a moment.", 503)
        except MemoryError:
            return _problem("the server ran out of memory. Try again in a moment.", 503)
        except RollbookError as error:
            status = 503 if isinstance(error, OutOfMemoryError) else 400 if isinstance(error, InputError) else 409
            return _problem(_for_the_client(request, str(error), book.data_dir), status)

    @app.middleware("http")
    async def add_headers(request: Request, answer: Answering) -> Response:
        response = await answer_or_refuse(request, answer)
        response.headers.update(HEADERS)
        return response

    return app
