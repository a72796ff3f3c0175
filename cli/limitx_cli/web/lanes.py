"""Queues that keep long work from delaying short work."""

from collections.abc import Callable
from typing import TypeVar

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

_Result = TypeVar("_Result")


class Lane:
    """Runs `width` jobs at a time in threads, in order of arrival, and holds `room` in all."""

    def __init__(self, width: int, room: int) -> None:
        self._turn = anyio.Semaphore(width)
        self._room = room

    async def run(self, request: Request, job: Callable[[], _Result]) -> _Result:
        if not self._room:
            raise HTTPException(503, "the server is busy; try again in a moment")
        self._room -= 1
        try:
            async with self._turn:
                if await request.is_disconnected():  # the player has moved on meanwhile
                    raise ClientDisconnect
                return await anyio.to_thread.run_sync(job)
        finally:
            self._room += 1
