"""The words for each kind of effect in the tile games."""

from collections.abc import Callable, Iterable
from typing import Any

from limitx._model.game import Effect

_Line = dict[str, Any]


def effect(kind: str, **facts: Any) -> Effect:
    return Effect(kind, facts, _PHRASES[kind](**facts))


def _begun(line: _Line) -> str:
    cells = line["cells"]
    if line["number"] is None:
        return f"an empty {line['direction']} line"
    place = f" on {cells[0]}-{cells[-1]}" if line["elsewhere"] else ""
    return f"{line['number']}s ({line['filled']}/{len(cells)}){place}"


def _complete(line: _Line) -> str:
    return f"{line['number']}s ({'' if line['scrapyard'] else '+'}{line['points']})"


def _listing(verb: str, words: Callable[[_Line], str]) -> Callable[[Iterable[_Line]], str]:
    return lambda lines: f"{verb} {', '.join(map(words, lines))}"


_PHRASES: dict[str, Callable[..., str]] = {
    "discards": "discards it on the ScrapYard (already {state})".format,
    "scrapyard_safe": "makes the ScrapYard safe".format,
    "scrapyard_lost": "loses the ScrapYard (-{penalty})".format,
    "scrapyard_open": "ScrapYard at {points} of {target}".format,
    "spoils_nothing": "spoils no line: all three are dead".format,
    "completes": _listing("completes", _complete),
    "extends": _listing("extends", _begun),
    "starts": _listing("starts", _begun),
    "gives_up": _listing("gives up", _begun),
    "earns_bonus": "earns a bonus (+{points})".format,
    "completes_ray": "completes a {symbol} ray (+{points})".format,
    "extends_ray": "extends a {symbol} ray ({filled}/{of})".format,
    "breaks_ray": "breaks a {symbol} ray ({filled}/{of})".format,
    "bonus_tile": lambda alive, of: f"bonus tile with {alive or 'none'} of its {of} lines alive",
}
