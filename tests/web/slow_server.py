"""Run `rollbook`, with every answer of the API held back as a phone's network would."""

import asyncio

from rollbook.cli import run
from rollbook.web import app

DELAY = 0.3  # seconds


def create_slow_app(book, game, create_app=app.create_app):
    created = create_app(book, game)

    @created.middleware("http")
    async def hold_back(request, answer):
        if request.url.path.startswith("/api/"):
            await asyncio.sleep(DELAY)
        return await answer(request)

    return created


app.create_app = create_slow_app
run()
