"""The routes. The server keeps no game: each request brings the game file as its body.

A request chooses between a quick and a deep search, and has no other say in the work done.
"""

import json
from collections.abc import Callable, Collection
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from time import monotonic
from typing import Any

from anyio import from_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

import limitx
from limitx_cli.web import answers
from limitx_cli.web.guards import OwnPageOnly
from limitx_cli.web.lanes import Lane

MAX_BODY_BYTES = 64 << 10
MAX_REVIEW_MOVES = 500  # a long game of Level X has about 150
MAX_REVIEW_SECONDS = 120
MAX_SEED_DIGITS = 20

_CACHE_MB = 256
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def make_app(
    names: Collection[str], seconds: float | None, stopping: Callable[[], bool]
) -> Starlette:
    """`names` may stand in a Host header; a deep search takes `seconds`, or the default work.

    Once `stopping` says so, a review gives up rather than hold the server back.
    """
    quick = Lane(width=4, room=64)
    deep_hints, deep_reviews = Lane(width=1, room=24), Lane(width=1, room=8)  # each on all cores

    def effort(request: Request, deep: Lane) -> tuple[Lane, dict[str, Any]]:
        if "deep" in request.query_params:
            return deep, {"time": seconds, "cache_mb": _CACHE_MB}
        return quick, {"depth": 1, "threads": 1}

    async def position(request: Request) -> Response:
        game = await _read_game(request)
        query = request.query_params
        step = (query.get("entry", ""), "undo" in query, _seed(query.get("seed")))
        return _json(await quick.run(request, lambda: answers.position(game, *step)))

    async def advice(request: Request) -> Response:
        game = await _read_game(request)
        draw = request.query_params.get("draw", "")
        lane, search = effort(request, deep_hints)
        return _json(await lane.run(request, lambda: answers.advice(game, draw, **search)))

    async def review(request: Request) -> Response:
        game = await _read_game(request)
        if len(game.history) > MAX_REVIEW_MOVES:
            raise HTTPException(413, f"a review here takes up to {MAX_REVIEW_MOVES} moves")
        lane, search = effort(request, deep_reviews)
        watch = partial(_stop_if_unwanted, request, stopping, monotonic() + MAX_REVIEW_SECONDS)
        return _json(
            await lane.run(request, lambda: answers.review(game, progress=watch, **search))
        )

    return Starlette(
        routes=[
            *_page_routes(),
            Route("/api/position", position, methods=["POST"]),
            Route("/api/advice", advice, methods=["POST"]),
            Route("/api/review", review, methods=["POST"]),
        ],
        middleware=[Middleware(OwnPageOnly, names=names)],
        exception_handlers=dict.fromkeys(
            (limitx.LimitxError, HTTPException, ClientDisconnect), _refusal
        ),
    )


def _page_routes() -> list[Route]:
    """The page's files are read once, here, so no request ever leads to the disk."""
    routes = []
    for file in files("limitx_cli.web").joinpath("page").iterdir():
        if media_type := _MEDIA_TYPES.get(PurePath(file.name).suffix):
            path = "/" + file.name.removesuffix("index.html")
            routes.append(_fixed_route(path, file.read_bytes(), media_type))
    return routes


def _fixed_route(path: str, contents: bytes, media_type: str) -> Route:
    async def send(_: Request) -> Response:
        return Response(contents, media_type=media_type)

    return Route(path, send)


async def _read_game(request: Request) -> limitx.Game:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, f"it is larger than the limit of {MAX_BODY_BYTES >> 10} KB")
    return limitx.loads(bytes(body), warn=_refuse_unknown_key)


def _refuse_unknown_key(message: str) -> None:
    raise limitx.FileError(f"{message}. Correct or remove it: the page would lose it")


def _stop_if_unwanted(
    request: Request, stopping: Callable[[], bool], deadline: float, _done: int, _total: int
) -> None:
    """Called from a review's thread, between moves."""
    if from_thread.run(request.is_disconnected):
        raise ClientDisconnect
    if stopping():
        raise HTTPException(503, "the server was stopped")
    if monotonic() > deadline:
        raise HTTPException(503, "this takes too long here; download the game for limitx review")


def _seed(text: str | None) -> int | None:
    if text is not None and not (text.isdecimal() and len(text) <= MAX_SEED_DIGITS):
        raise limitx.OptionError(f"a seed is a whole number of up to {MAX_SEED_DIGITS} digits")
    return None if text is None else int(text)


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    return _json({"error": str(error)}, 400)


def _json(data: object, status: int = 200) -> Response:
    # Not JSONResponse, which fails on a name with half of a surrogate pair.
    return Response(json.dumps(data), status, media_type="application/json")
