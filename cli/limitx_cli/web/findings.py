"""What searches found during a game. The page keeps it, so that a review need not search again."""

from collections.abc import Iterator
from hashlib import blake2s
from math import isfinite

import limitx
from limitx_cli.web.questions import Question

Finding = tuple[str, float, int, bool]  # a move, its value, the depth, and whether it is exact


def key_of(game: limitx.Game, draw: str) -> str:
    """Names a position and a draw, for the game's usual aim."""
    return blake2s(f"{limitx.dumps(game._as_start())}{draw}".encode(), digest_size=6).hexdigest()


def hints_for(game: limitx.Game, question: Question) -> Iterator[limitx.Hint]:
    """From "found", which has for some keys the best move first, and then those that were tried."""
    found, position = question.json("found"), game.start
    if not isinstance(found, dict) or (game._SIMULTANEOUS and game.seats > 1):
        return
    for turn in game.history:
        ranking = found.get(key_of(position, turn.draw))
        if ranking and _is_ranking(ranking, position.moves(turn.draw)):
            ranking = list(map(tuple, ranking))
            yield limitx.Hint(position, turn.draw, 0, 0.0, ranking, position._aim(None))
        position = position.play(*turn)


def _is_ranking(ranking: object, moves: list[str]) -> bool:
    return isinstance(ranking, list) and all(_is_finding(each, moves) for each in ranking)


def _is_finding(entry: object, moves: list[str]) -> bool:
    match entry:
        case [str(move), int(value) | float(value), int(), bool()]:
            return move in moves and abs(value) < 1e6 and isfinite(value)
    return False
