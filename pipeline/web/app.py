"""The application: the API, the page's files, and what every response carries."""

import mimetypes
import threading
from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from .. import __version__
from ..errors import InputError, RollbookError
from ..store.folder import Folder
from ..store.reader import Reader
from .api import router

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Tables:
    """The current tables: a build while the server runs takes effect with the next request."""

    def __init__(self, folder: Folder, game: str) -> None:
        self._reader, self._lock = Reader(folder, game), threading.Lock()
        self.default_game = self._reader.manifest(game).name

    def reader(self) -> Reader:
        with self._lock:
            if self._reader.outdated:  # requests that still use the old one keep it alive
                self._reader = Reader(self._reader.folder)
            return self._reader


def create_app(folder: Folder, game: str) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the network, so only /openapi.json is served.
    app = FastAPI(title="rollbook", version=__version__, docs_url=None, redoc_url=None)
    app.state.tables = Tables(folder, game)
    app.include_router(router)
    mimetypes.add_type("text/javascript", ".js")  # some Windows machines say otherwise, and modules then fail
    app.mount("/", StaticFiles(packages=[("rollbook.web", "static")], html=True))

    @app.exception_handler(RollbookError)
    def refuse(request: Request, error: RollbookError) -> Response:
        return JSONResponse({"detail": str(error)}, 400 if isinstance(error, InputError) else 409)

    @app.exception_handler(RequestValidationError)
    def refuse_malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]}: {first['msg']}."}, 400)

    @app.middleware("http")
    async def add_headers(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        response = await answer(request)
        response.headers.update(HEADERS)
        return response

    return app
