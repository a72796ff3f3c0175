"""The figures of a review, which its table, graph and page all show."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from limitx._analysis.habits import habit_of
from limitx._analysis.why.explain import Why
from limitx._model.aims import Aim
from limitx._model.game import Game
from limitx._render.values import POINTS
from limitx._search.hints import DECIDED, Hint, RankedMove

ROW_COLUMNS = (
    *("game", "aim", "number", "player", "name", "position", "draw", "move", "value"),
    *("best", "best_value", "loss", "luck", "is_exact", "habit", "points_lost"),
)


@dataclass(frozen=True)
class ReviewedMove:
    """One seat's turn. `value`, `loss` and `luck` are the mover's; the tuples are by seat."""

    number: int  # from 1, as in the game file, so at a table of a tile game the seats share it
    hint: Hint  # for the position and the draw that the mover had
    played: RankedMove
    before: tuple[float, ...]  # the draw
    after_best: tuple[float, ...]
    after: tuple[float, ...]  # the move played
    why: Why | None = None  # `best` against `move`, for a mistake that was to be explained
    _is_vouched: bool = True  # whether the search can tell the loss from its own noise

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
    def points_lost(self) -> float:
        """What the move cost in the mean, once a tile game is won or lost whatever is played."""
        best, played = self.hint.moves[0], self.played
        if best.expected is None or played.expected is None:
            return 0.0
        decided = played.value >= 1 - DECIDED or best.value <= DECIDED
        return max(best.expected - played.expected, 0.0) if decided else 0.0

    @property
    def _cost(self) -> tuple[float, float]:
        """Orders mistakes: those that bore on the result come before those in points."""
        if not self._is_vouched:
            return 0.0, 0.0
        return (0.0, self.points_lost) if self.points_lost else (self.loss, 0.0)

    @property
    def _loss_text(self) -> str:
        """Empty if the move lost nothing."""
        if self.points_lost:
            return f"{POINTS.value(self.points_lost)} pts"
        unit = self.hint._unit(self.hint.moves[0], self.played)
        return unit.value(self.loss) if self.loss else ""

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
            **self.hint._chance_keys(self.move, self.played.exact),
            **({} if self.played.expected is None else {"points_lost": self.points_lost}),
            "habit": self.habit,
            **({} if self.why is None else {"why": self._reasons(self.why)}),
        }

    @cached_property
    def habit(self) -> str:
        """The kind of mistake, such as "spoils empty lines"; empty unless it is one."""
        return (
            habit_of(self.hint.game, self.draw, self.move, self.best).name
            if any(self._cost)
            else ""
        )

    def _row(self) -> dict[str, Any]:
        game = self.hint.game
        cells = (
            *(game.name, str(self.hint.aim), self.number, self.seat + 1, game.names[self.seat]),
            *(_position_text(game), self.draw, self.move, self.value, self.best, self.hint.value),
            *(self.loss, self.luck, self.exact, self.habit, self.points_lost),
        )
        return dict(zip(ROW_COLUMNS, cells, strict=True))

    def _reasons(self, why: Why) -> dict[str, Any]:
        return {"summary": why.summary, "best": why.moves[self.best], "move": why.moves[self.move]}


def _position_text(game: Game) -> str:
    """A game file that begins here, but for a tile that some seats have yet to place."""
    begun = (game._replay(game.history[:-1]) if game.pending else game)._as_start()
    data = (begun.play(*game.history[-1]) if game.pending else begun).to_dict()
    return json.dumps(data, separators=(",", ":"))


def mistakes_among(moves: Iterable[ReviewedMove]) -> tuple[ReviewedMove, ...]:
    mistakes = (move for move in moves if any(move._cost))
    return tuple(sorted(mistakes, key=lambda move: move._cost, reverse=True))


@dataclass(frozen=True)
class ReviewedPlayer:
    """One seat's account: `expectation + luck - loss` is `result`."""

    name: str  # as given, so it may hold any character
    expectation: float  # before the first draw
    luck: float  # all that was out of this player's hands: everyone's draws, and `gifts`
    loss: float  # what this player's own moves cost
    result: float  # the final score, share of the win or chance; before the end, the one expected
    gifts: float  # the part of `luck` that came from the other players' reviewed mistakes
    points_lost: float = 0.0  # by this player's moves once a tile game was won or lost


@dataclass(frozen=True)
class ReviewRecord:
    game: Game
    moves: tuple[ReviewedMove, ...]
    players: tuple[ReviewedPlayer, ...]
    seconds: float
    aim: Aim = "score"
    _seats: tuple[int, ...] = (0,)  # of `players`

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
        """The moves that cost more than the noise of the search, the worst first."""
        return mistakes_among(self.moves)

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each move, with the position before it as a game file's text."""
        return [move._row() for move in self.moves]

    def to_dict(self) -> dict[str, Any]:
        """What `limitx review --json` prints."""
        totals: dict[str, Any] = {"players": [asdict(player) for player in self.players]}
        if self.game.seats == 1:
            totals = {key: getattr(self, key) for key in ("expectation", "luck", "loss", "result")}
        places = {id(move): place for place, move in enumerate(self.moves, 1)}
        return {
            "game": self.game.name,
            **self.game._rules_key(),
            **({"aim": self.aim} if "aim" in self.game._question_keys(self.aim) else {}),
            "finished": self.game.finished,
            **totals,
            "moves": [move.to_dict() for move in self.moves],
            "mistakes": [places[id(move)] for move in self.mistakes],
            "seconds": self.seconds,
        }
