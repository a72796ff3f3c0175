"""The best board in hindsight: annealing finds a good one, then the solver tries to beat it."""

from dataclasses import dataclass
from math import inf
from time import perf_counter
from typing import Any

from limitx._base.errors import OptionError, RuleError
from limitx._base.extras import import_extra
from limitx._families.tiles.best._core import improve
from limitx._families.tiles.game import TileGame
from limitx._model.game import Game
from limitx._model.gamefile import new
from limitx._model.options import search_options

DEFAULT_SECONDS = 10

_MOST_CELLS_TO_PROVE = 19  # on a larger board, the time is better spent on annealing
_ANNEALING_SHARE = 0.8  # of the time, on such a board
_FIRST_RUNS, _FIRST_STEPS = 4, 30_000  # a few hundredths of a second, and done even with no time
_LONG_RUNS, _LONG_STEPS = 2**31 - 1, 400_000


@dataclass(frozen=True)
class BestBoard:
    """The result of `best`."""

    game: TileGame  # with the board as its start position
    bound: int | None  # no board of these tiles scores more; None with `prove=False`
    played: int | None  # the score of the game given, if that was finished
    seconds: float

    @property
    def total(self) -> int:
        return self.game.score().total

    @property
    def proven(self) -> bool:
        """Whether it is certain that no board scores more than this one."""
        return self.total == self.bound

    @property
    def board(self) -> dict[str, str]:
        """The name of the tile on each cell."""
        return {cell: tile.name for cell, tile in self.game.board.items()}

    def to_dict(self) -> dict[str, Any]:
        """What `limitx best --json` prints."""
        return {
            "game": self.game.name,
            **self.game._rules_key(),
            "total": self.total,
            "proven": self.proven,
            "bound": self.bound,
            "played": self.played,
            "board": self.board,
            "score": self.game.score().to_dict(),
            "seconds": self.seconds,
        }

    def _repr_svg_(self) -> str:
        return self.game.to_svg()


def best(
    game: str | Game,
    *,
    all_tiles: bool = False,
    prove: bool = True,
    time: float | None = None,
    threads: int | None = None,
) -> BestBoard:
    """The best board that the tiles of a finished game could have made. Needs the extra `best`.

    For a table, `played` is the winner's score. With `all_tiles` it may use any tiles of the game,
    which can then be given by its name. Take It Easy is searched until the best is proven, and
    Limit for 10 seconds, unless `time` is given. With `prove=False` all the time goes to the
    search for a good board, which needs no extra.
    """
    options = search_options(time=time, threads=threads)
    given = game if isinstance(game, Game) else new(game)
    score = given.score()
    if given._SIMULTANEOUS:  # all the boards of a table hold the same tiles; take the best
        given = given.for_player(score.totals.index(score.total) + 1)._own_board()
    if not isinstance(given, TileGame):
        raise OptionError(f"{given.name} has no tiles to arrange, so it has no best board")
    if not (given.finished or all_tiles):
        raise RuleError(
            f"only {len(given.board)} of {len(given.cells)} tiles are drawn; finish the game, or "
            "ask for the best board of all tiles"
        )
    if prove:
        import_extra("ortools.sat.python.cp_model", "best", "finding the best board")
        from limitx._families.tiles.best.bound import try_to_beat

    started = perf_counter()
    box, rules, cells = given._rules, given._notation.rules, len(given.cells)
    provable = prove and cells <= _MOST_CELLS_TO_PROVE
    seconds = options.seconds
    if seconds is None:
        seconds = inf if provable else DEFAULT_SECONDS
    tiles = bytes(sorted(rules.tiles if all_tiles else given._position))

    def game_with(board: bytes) -> TileGame:
        return TileGame(box, board, board, ())

    def left(share: float = 1) -> float:
        return max(0, started + share * seconds - perf_counter())

    board = given._position if given.finished else tiles[:cells]
    board = improve(box.book, board, tiles, _FIRST_RUNS, _FIRST_STEPS, options.threads, inf)
    if not provable:
        allowed = left(_ANNEALING_SHARE if prove else 1)
        board = improve(box.book, board, tiles, _LONG_RUNS, _LONG_STEPS, options.threads, allowed)
    better = bound = None
    if prove:
        better, bound = try_to_beat(rules, tiles, game_with(board).score().total, left())
    played = given.score().total if given.finished else None
    return BestBoard(game_with(better or board), bound, played, perf_counter() - started)
