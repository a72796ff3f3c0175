"""Hints, with every value written out for the page."""

from math import exp
from typing import NamedTuple, TypedDict

import limitx
from limitx._coach.verdicts import Kind, verdict_on
from limitx._render.values import POINTS, Unit, rough_chance, rough_points, unit_of_aim
from limitx._search.hints import DECIDED
from limitx_cli.families.registry import family_of
from limitx_cli.playing.search import TUTOR, Search
from limitx_cli.web.findings import Finding, key_of
from limitx_cli.web.questions import Question

_EXPLAINED_MOVES = 3
_LEAST_RANGE = 1  # of the colours, in points or per cent


class AdvisedMove(TypedDict):
    move: str
    text: str  # its value
    gap: str  # to the best
    warmth: float  # from 1 for the best towards 0
    effects: list[str]
    kind: Kind
    verdict: str
    finding: Finding


class Advice(TypedDict):
    values: list[str]  # by seat
    foresight: str
    moves: list[AdvisedMove]  # best first
    key: str | None  # under which the findings may be kept


class _Shown(NamedTuple):
    entry: limitx.RankedMove
    value: float
    unit: Unit


def advice(question: Question) -> Advice:
    """The moves for a "draw"; with none, what the position is worth to each seat.

    A "tutor" minds only the mover's own board, and its first answer is good enough for a verdict.
    """
    game, draw, search = question.game, question.query.get("draw"), question.search
    if "tutor" in question.query:
        game, search = game._own_board(), search if "deep" in question.query else TUTOR
    if not draw:
        return _standings(game, search)
    answer = advice_of(limitx.hint(game, draw, **search.keywords()))
    if drawn := family_of(game).page().with_rivals_to_play(game, draw):
        answer["values"] = _standings(drawn, search)["values"]
    return answer


def advice_of(hint: limitx.Hint) -> Advice:
    game, best, fate = hint.game, hint.moves[0], _fate(hint)
    shown = [_Shown(each, each.value, hint._unit(best, each)) for each in hint.moves]
    if fate:
        by_points = sorted(hint.moves, key=lambda each: -(each.expected or 0))
        shown = [_Shown(each, each.expected or 0, POINTS) for each in by_points]
    top, middle = shown[0].value, shown[len(shown) // 2].value
    spread = max(top - middle, _LEAST_RANGE / shown[0].unit.scale)
    moves = [
        AdvisedMove(
            move=entry.move,
            text=(unit if fate else hint._unit(entry)).value(value),
            gap=unit.gap(top - value) if rank else "best",
            warmth=round(min(exp(-2 * (top - value) / spread), 1), 2),
            effects=game.explain(hint.draw, entry.move) if rank < _EXPLAINED_MOVES else [],
            kind=verdict.kind,
            verdict=verdict.text,
            finding=(entry.move, entry.value, entry.depth, entry.exact),
        )
        for rank, (entry, value, unit) in enumerate(shown)
        for verdict in [verdict_on(hint, entry)]
    ]
    return {
        "values": [hint._value_text if seat == game.mover else "" for seat in range(game.seats)],
        "foresight": fate or _foresight(best, hint._unit(best)),
        "moves": moves,
        "key": None if family_of(game).has_rival_boards(game) else key_of(game, hint.draw),
    }


def _fate(hint: limitx.Hint) -> str:
    """Where no move bears on the win, the moves are shown by their points."""
    if hint.moves[0].expected is None:
        return ""
    if max(each.value for each in hint.moves) <= DECIDED:
        return "no win in reach: points"
    is_won = min(each.value for each in hint.moves) >= 1 - DECIDED
    return "the win is safe: points" if is_won else ""


def _standings(game: limitx.Game, search: Search) -> Advice:
    evaluation = limitx.evaluate(game, **search.keywords())
    unit = unit_of_aim(evaluation.aim).within(*evaluation.margins)
    rough = rough_chance if unit.suffix else lambda points: f"\u2248{rough_points(points)}"
    written = rough if family_of(game).has_rival_boards(game) else unit.value  # badges are narrow
    return {
        "values": list(map(written, evaluation.values)),
        "foresight": _foresight(evaluation, unit),
        "moves": [],
        "key": None,
    }


def _foresight(result: limitx.RankedMove | limitx.Evaluation, unit: Unit) -> str:
    """How the value was found, in a player's words."""
    if result.exact:
        return "exact to the end"
    if unit.margin:
        return f"\u00b1{unit.margin_text()}%, from {result._method}"
    return "at a glance" if result.depth == 1 else f"looks {result.depth} moves ahead"
