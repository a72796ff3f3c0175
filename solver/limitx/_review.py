"""What each move of a game cost, and how much of the result was luck.

One chain of values runs through the game: before the first draw, then for each turn after the best
move and after the move played. Luck and loss are the steps of that chain, so they add up to the
result whatever the errors of the search.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from math import fsum
from time import perf_counter
from typing import Any

from limitx._errors import located
from limitx._files import FilePath, replacing
from limitx._game import Game
from limitx._hint import Hint, RankedMove, evaluate, hint

_DIVIDING_DEPTH = 2  # the most that is spent on dividing a share among the mover's opponents

# Depth 1 lists a move that it passed over, but rates as highly, a rounding step below the best.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class ReviewedMove:
    """One turn. `value`, `loss` and `luck` are the mover's; the tuples are by seat."""

    number: int  # from 1
    hint: Hint  # for the position and the draw that the mover had
    played: RankedMove
    before: tuple[float, ...]  # the draw
    after_best: tuple[float, ...]
    after: tuple[float, ...]  # the move played

    @property
    def seat(self) -> int:
        return self.hint.game.mover

    @property
    def draw(self) -> str:
        return self.hint.draw

    @property
    def move(self) -> str:
        return self.played.move

    @property
    def best(self) -> str:
        return self.hint.best

    @property
    def value(self) -> float:
        return self.played.value

    @property
    def loss(self) -> float:
        return self.played.loss

    @property
    def luck(self) -> float:
        return self.after_best[self.seat] - self.before[self.seat]

    @property
    def exact(self) -> bool:
        """Whether the loss is the gap between two exact values."""
        return self.played.exact and self.hint.moves[0].exact

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "player": self.seat + 1,
            "draw": self.draw,
            "move": self.move,
            "best": self.best,
            "loss": self.loss,
            "luck": self.luck,
            "value": self.value,
            "values": list(self.after),
            "exact": self.exact,
            "depth": self.played.depth,
        }


@dataclass(frozen=True)
class ReviewedPlayer:
    """One seat's account: `expectation + luck - loss` is `result`."""

    name: str  # as given, so it may hold any character
    expectation: float  # before the first draw
    luck: float  # all that was out of this player's hands: everyone's draws, and `gifts`
    loss: float  # what this player's own moves cost
    result: float  # the final score or share of the win; before the end, the one expected
    gifts: float  # the part of `luck` that came from the other players' mistakes


@dataclass(frozen=True)
class Review:
    """The result of `review`. `expectation`, `luck`, `loss` and `result` are the first seat's."""

    game: Game
    moves: tuple[ReviewedMove, ...]
    players: tuple[ReviewedPlayer, ...]
    seconds: float

    @property
    def expectation(self) -> float:
        return self.players[0].expectation

    @property
    def luck(self) -> float:
        return self.players[0].luck

    @property
    def loss(self) -> float:
        return self.players[0].loss

    @property
    def result(self) -> float:
        return self.players[0].result

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that cost something, the worst first."""
        costly = (move for move in self.moves if move.loss > _ROUNDING)
        return tuple(sorted(costly, key=lambda move: -move.loss))

    def to_dict(self) -> dict[str, Any]:
        """What `limitx review --json` prints."""
        totals: dict[str, Any] = {"players": [asdict(player) for player in self.players]}
        if self.game.seats == 1:
            totals = {key: getattr(self, key) for key in ("expectation", "luck", "loss", "result")}
        return {
            "game": self.game.name,
            "finished": self.game.finished,
            **totals,
            "moves": [move.to_dict() for move in self.moves],
            "mistakes": [move.number for move in self.mistakes],
            "seconds": self.seconds,
        }

    def to_svg(self) -> str:
        """A graph of the expected result, move by move."""
        from limitx._review_graph import draw_graph

        return draw_graph(self)

    def to_html(self) -> str:
        """One page with the graph and the boards, which needs no other file and no script."""
        from limitx._review_page import write_page

        return write_page(self)

    def save_html(self, path: FilePath) -> None:
        with replacing(path) as file:
            file.write(self.to_html().encode())

    def __repr__(self) -> str:
        losses = ", ".join(f"{player.loss:.4g}" for player in self.players)
        return f"<Review {self.game.name}, moves: {len(self.moves)}, loss: {losses}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()


def review(
    game: Game,
    *,
    progress: Callable[[int, int], None] | None = None,
    depth: int | None = None,
    time: float | None = None,
    exact: bool = False,
    threads: int | None = None,
    network: FilePath | None = None,
    cache_mb: int | None = None,
) -> Review:
    """Compares each move of `game.history` with the hint for it. The game may be unfinished.

    The search options are those of `hint`, and hold for each move. `progress` is called with
    (moves done, all moves).
    """
    resources: dict[str, Any] = {"threads": threads, "network": network, "cache_mb": cache_mb}
    search = {"depth": depth, "time": time, "exact": exact, **resources}
    started = perf_counter()
    if progress:
        progress(0, len(game.history))
    position = game.start
    values = expectation = evaluate(position, **search).values
    moves = []
    for number, turn in enumerate(game.history, 1):
        with located(f"move {number}"):
            advice = hint(position, turn.draw, **search)
            played = next(entry for entry in advice.moves if entry.move == turn.move)
            after = after_best = _values_by_seat(advice, advice.moves[0], resources)
            if played.move != advice.best:
                after = _values_by_seat(advice, played, resources)
        moves.append(ReviewedMove(number, advice, played, values, after_best, after))
        position, values = position.play(*turn), after
        if progress:
            progress(number, len(game.history))
    players = tuple(
        _account(seat, name, expectation[seat], values[seat], moves)
        for seat, name in enumerate(_names(game))
    )
    return Review(game, tuple(moves), players, perf_counter() - started)


def _values_by_seat(
    advice: Hint, entry: RankedMove, resources: dict[str, Any]
) -> tuple[float, ...]:
    """A hint has only the mover's share. The others divide the rest as their own chances stand."""
    game = advice.game
    weights = dict.fromkeys(set(range(game.seats)) - {game.mover}, 1.0)
    if len(weights) > 1:
        depth = None if entry.exact else max(1, min(entry.depth - 1, _DIVIDING_DEPTH))
        after = game.play(advice.draw, entry.move)
        shares = evaluate(after, depth=depth, **resources).values
        if any(shares[seat] for seat in weights):
            weights = {seat: shares[seat] for seat in weights}
    total = sum(weights.values())
    return tuple(
        entry.value if seat == game.mover else (1 - entry.value) * weights[seat] / total
        for seat in range(game.seats)
    )


def _account(
    seat: int, name: str, expectation: float, result: float, moves: list[ReviewedMove]
) -> ReviewedPlayer:
    draws = fsum(move.after_best[seat] - move.before[seat] for move in moves)
    gifts = fsum(move.after[seat] - move.after_best[seat] for move in moves if move.seat != seat)
    loss = fsum(move.loss for move in moves if move.seat == seat)
    return ReviewedPlayer(name, expectation, draws + gifts, loss, result, gifts)


def _names(game: Game) -> list[str]:
    return [player.name for player in getattr(game, "players", ())] or ["Player 1"]
