"""Prints the page's core/api.d.ts: the engine's answers, as the Python code describes them."""

from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from limitx_cli.families.levelx.page import LevelXBoard
from limitx_cli.families.tiles.drawing import TileBoard
from limitx_cli.web.api import ROUTES

_PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
}


def _written(kind: Any, named: list[Any]) -> str:
    """Adds each typed dictionary that it meets to `named`."""
    if is_typeddict(kind):
        named += [kind] * (kind not in named)
        return str(kind.__name__)
    origin = get_origin(kind)
    if origin is None:
        return _PLAIN[kind]
    if origin is Literal:
        return " | ".join(f'"{each}"' for each in get_args(kind))
    parts = [_written(each, named) for each in get_args(kind)]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    return {list: "Array<{}>", tuple: "[{}]", dict: "Record<{}>"}[origin].format(", ".join(parts))


def _lines() -> Iterator[str]:
    named: list[Any] = [TileBoard, LevelXBoard]
    yield "// Made by scripts/page_types.py."
    yield "\nexport interface Answers {"
    for route, answer in ROUTES.items():
        yield f"  {route}: {_written(get_type_hints(answer)['return'], named)};"
    yield "}"
    for kind in named:  # which grows meanwhile
        yield f"\nexport interface {kind.__name__} {{"
        for key, value in get_type_hints(kind).items():
            yield f"  {key}{'?' * (key in kind.__optional_keys__)}: {_written(value, named)};"
        yield "}"


print(*_lines(), sep="\n")
