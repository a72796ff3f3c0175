"""Players of a person's strength: the levels, and one who keeps to the rules of thumb."""

from random import Random

from limitx._base.errors import OptionError, quoted
from limitx._model.game import Draw, Game
from limitx._model.options import SearchOptions
from limitx._model.spelling import plain
from limitx._search.hints import rank_moves
from limitx._search.mentor import ladder_of, mentor_of

TOP_LEVEL = 8
THUMB = "thumb"
OPPONENTS = (*(f"level:{level}" for level in range(1, TOP_LEVEL + 1)), THUMB)

_TOP_DEPTH = 2


def opponent_move(game: Game, draw: Draw, opponent: str, seed: int = 0) -> str:
    """What "level:1" to "level:8", or "thumb", plays as the mover. A seed gives the same again."""
    rng = Random(f"{seed}/{len(game.history)}/{game.mover}")
    return move_of(read_opponent(opponent), game, game.check_draw(draw), rng, SearchOptions())


def read_opponent(written: object) -> str:
    """A level may be given by its number alone."""
    name = plain(str(written)).replace(" ", "").removeprefix("level").removeprefix(":")
    for opponent in OPPONENTS:
        if name == opponent.removeprefix("level:"):
            return opponent
    raise OptionError(
        f"there is no opponent {quoted(written)}; they are level:1 to level:{TOP_LEVEL}, and "
        f"{THUMB}"
    )


def move_of(opponent: str, game: Game, draw: str, rng: Random, options: SearchOptions) -> str:
    """They mind no board but their own."""
    own = game._own_board()
    if opponent == THUMB:
        return counted_move(mentor_of(own).counts(own, draw))
    level = OPPONENTS.index(opponent)
    if level + 1 == TOP_LEVEL:
        return rank_moves(own, draw, options.with_effort(_TOP_DEPTH)._replace(threads=1)).best
    return careless_move(
        own, draw, ladder_of(own._rules, own.seats).carelessness[level], rng, options
    )


def careless_move(
    game: Game, draw: str, carelessness: float, rng: Random, options: SearchOptions
) -> str:
    """Weighs a move's true worth against how it looks, and against a whim.

    A whim is bounded, so a move is chosen only if it is close to the best or looks as good.
    """
    mentor, hint = (
        mentor_of(game),
        rank_moves(game, draw, options.with_effort(1)._replace(threads=1)),
    )
    moves = [entry[0] for entry in hint._ranking]
    felt = [
        carelessness * (lure + rng.triangular(-1, 1)) - mentor.gap(hint.value, entry[1])
        for lure, entry in zip(mentor.lures(game, draw, moves), hint._ranking, strict=True)
    ]
    return moves[felt.index(max(felt))]


def counted_move(counts: dict[str, list[float]], without: int | None = None) -> str:
    """The first with the highest count, perhaps with one of the rules left out."""
    return max(counts, key=lambda move: sum(c for i, c in enumerate(counts[move]) if i != without))
