"""Requests wait in lanes, so that the server's memory does not grow with the number of its clients."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

LONGEST_WAIT = 60  # seconds
MOST_WAITING = 100


class BusyError(Exception):
    """Too many requests are waiting, or this one has waited too long."""


class Lane:
    def __init__(self, at_once: int) -> None:
        self._places, self._waiting = asyncio.Semaphore(at_once), 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for a place. A request that waits holds no thread."""
        if self._waiting >= MOST_WAITING:
            raise BusyError
        self._waiting += 1
        try:
            await asyncio.wait_for(self._places.acquire(), LONGEST_WAIT)
        except TimeoutError:
            raise BusyError from None
        finally:
            self._waiting -= 1
        try:
            yield
        finally:
            self._places.release()
