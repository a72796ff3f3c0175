"""A review as JSON: the accounts, the points of the graph, and the costliest moves."""

from collections.abc import Callable

import limitx
from limitx._analysis.review_table import account_notes, account_rows
from limitx._render.values import unit_of_aim
from limitx_cli.families.page import Json
from limitx_cli.families.registry import family_of
from limitx_cli.playing.search import Search

_LISTED_MISTAKES = 5
_LISTED_FOR_EACH_OF_SEVERAL = 3


def review(game: limitx.Game, search: Search, progress: Callable[[int, int], None] | None) -> Json:
    reviewed = limitx.review(game, progress=progress, **search.keywords())
    return {
        "page": reviewed.to_html(),
        "accounts": account_rows(reviewed),
        "notes": account_notes(reviewed),
        "curves": _curves(reviewed),
        "costliest": [_costliest(reviewed, seat) for seat in range(game.seats)],
    }


def _costliest(reviewed: limitx.Review, seat: int) -> list[Json]:
    most = _LISTED_FOR_EACH_OF_SEVERAL if reviewed.game.seats > 1 else _LISTED_MISTAKES
    page = family_of(reviewed.game).page()
    own = [move for move in reviewed.mistakes if move.seat == seat]
    return [
        {
            "played": move.move,
            "better": move.best,
            "loss": move._loss_text,
            "summary": f"Move {move.number}, {move.draw}: {move.best} was better than {move.move}",
            "effects": move.hint.game.explain(move.draw, move.best),
            "position": page.describe(move.hint.game, move.draw),
            "steps": [
                page.steps(move.hint.game, move.draw, each) for each in (move.move, move.best)
            ],
        }
        for move in own[:most]
    ]


def _curves(reviewed: limitx.Review) -> Json:
    """The expected results, for a graph of any size. Heights run from 0 to 1."""
    lines = [
        [(0, player.expectation)]
        + [
            (move.number, values[seat])
            for move in reviewed.moves
            for values in (move.after_best, move.after)
        ]
        for seat, player in enumerate(reviewed.players)
    ]
    low, high = 0.0, 1.0
    if len(lines) == 1:
        values = [value for _, value in lines[0]]
        low, high = min(values), max(*values, min(values) + 1)

    def height(value: float) -> float:
        return round((value - low) / (high - low), 4)

    written = unit_of_aim(reviewed.aim).value
    return {
        "moves": len(reviewed.game.history),
        "levels": [(height(level), written(level)) for level in (low, (low + high) / 2, high)],
        "lines": [[(number, height(value)) for number, value in line] for line in lines],
        "drops": [
            (move.number, height(move.after_best[move.seat]), height(move.after[move.seat]))
            for move in reviewed.mistakes
        ],
    }
