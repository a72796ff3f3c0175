"""The page's files and the routes of `api`, over HTTP."""

import json
from collections.abc import Collection, Iterator
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath
from time import monotonic

from anyio import from_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

import limitx
from limitx_cli.playing.search import DEEP_ON_A_SERVER
from limitx_cli.web import api
from limitx_cli.web.guards import OwnPageOnly
from limitx_cli.web.lanes import Lane
from limitx_cli.web.questions import TooLargeError

MAX_REVIEW_SECONDS = 120

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def make_app(names: Collection[str], seconds: float | None) -> Starlette:
    """`names` may stand in a Host header; a deep search takes `seconds`, or the default work."""
    quick, quick_reviews = Lane(width=4, room=64), Lane(width=1, room=24)
    deep_hints, deep_reviews = Lane(width=1, room=24), Lane(width=1, room=8)  # each on all cores

    async def respond(route: str, request: Request) -> Response:
        question = api.Request(route, request.query_params, await _read_body(route, request))
        if question.is_review:
            lane = deep_reviews if question.is_deep else quick_reviews
        else:
            lane = deep_hints if question.is_deep else quick
        return await lane.run(request, partial(answer, question, request))

    def answer(question: api.Request, request: Request) -> Response:
        """Runs once its turn has come, so the time spent in the queue does not count."""
        watch = partial(_stop_if_unwanted, request, monotonic() + MAX_REVIEW_SECONDS)
        return _json(question.answer(watch, deep=DEEP_ON_A_SERVER._replace(time=seconds)))

    return Starlette(
        routes=[
            *_page_routes(files("limitx_cli.web").joinpath("page"), "/"),
            *(
                Route(f"/api/{name}", partial(respond, name), methods=["POST"])
                for name in api.ROUTES
            ),
        ],
        middleware=[Middleware(OwnPageOnly, names=names)],
        exception_handlers=dict.fromkeys(
            (limitx.LimitxError, HTTPException, ClientDisconnect), _refusal
        ),
    )


def _page_routes(folder: Traversable, path: str) -> Iterator[Route]:
    """The page's files are read once, here, so no request ever leads to the disk."""
    for file in folder.iterdir():
        if file.is_dir():
            yield from _page_routes(file, f"{path}{file.name}/")
        elif media_type := _MEDIA_TYPES.get(PurePath(file.name).suffix):
            name = file.name.removesuffix("index.html")
            yield _fixed_route(path + name, file.read_bytes(), media_type)


def _fixed_route(path: str, contents: bytes, media_type: str) -> Route:
    async def send(_: Request) -> Response:
        return Response(contents, media_type=media_type)

    return Route(path, send)


async def _read_body(route: str, request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        api.check_size(route, body)
    return bytes(body)


def _stop_if_unwanted(request: Request, deadline: float, done: int, total: int) -> None:
    """Called from a review's thread, between moves."""
    if from_thread.run(request.is_disconnected):
        raise ClientDisconnect
    if done < total and monotonic() > deadline:
        raise HTTPException(503, "this takes too long here; download the game for limitx review")


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    return _json({"error": str(error)}, 413 if isinstance(error, TooLargeError) else 400)


def _json(data: object, status: int = 200) -> Response:
    # Not JSONResponse, which fails on a name with half of a surrogate pair.
    return Response(json.dumps(data), status, media_type="application/json")
