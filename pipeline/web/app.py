"""The application: the API, the page's files, and what every response carries."""

import mimetypes
import os
import threading
import warnings
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from pathlib import Path
from socket import gethostname

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from .. import Book, __version__
from ..errors import InputError, InputWarning, RollbookError
from .api import router

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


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


def _without_paths(message: str, data_dir: Path) -> str:
    """Return a message for a client, who has no use for this machine's folders."""
    without_option, _, _ = message.partition(" --data ")
    return without_option.replace(f"{data_dir}{os.sep}", "").replace(str(data_dir), "the data folder")


def create_app(book: Book, game: str | None) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the network, so only /openapi.json is served.
    app = FastAPI(title="rollbook", version=__version__, docs_url=None, redoc_url=None)
    app.state.tables = Tables(book, game)
    warnings.simplefilter("ignore", InputWarning)  # an answer lists them for the client
    app.include_router(router)
    mimetypes.add_type("text/javascript", ".js")  # some Windows machines say otherwise, and modules then fail
    app.mount("/", StaticFiles(packages=[("rollbook.web", "static")], html=True))

    @app.exception_handler(RollbookError)
    def refuse(request: Request, error: RollbookError) -> Response:
        return JSONResponse(
            {"detail": _without_paths(str(error), book.data_dir)}, 400 if isinstance(error, InputError) else 409
        )

    @app.exception_handler(RequestValidationError)
    def refuse_malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]}: {first['msg']}."}, 400)

    @app.middleware("http")
    async def add_headers(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        if _is_misdirected(request):
            response: Response = JSONResponse({"detail": "this server answers only as localhost; see --host."}, 400)
        else:
            response = await answer(request)
        response.headers.update(HEADERS)
        return response

    return app
