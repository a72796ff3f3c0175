"""Ranking the moves for a draw, or valuing a position."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from time import perf_counter
from typing import Any, Unpack

from limitx._model.aims import Aim
from limitx._model.game import Draw, Game
from limitx._model.options import Search, SearchOptions, move_count, search_options, spelt_out
from limitx._render.values import Unit, method_text, unit_of_aim
from limitx._search.engine import Count
from limitx._search.loading import engine_for

DECIDED = 0.005  # a chance that is no further than this from 0 or 1 is as good as settled


@dataclass(frozen=True)
class RankedMove:
    """A move and what it is worth to the player who makes it."""

    move: str
    value: float
    loss: float  # the gap to the best move
    exact: bool  # whether `value` is a full expectimax result
    depth: int  # decisions looked ahead, this one included
    expected: float | None = None  # the mean final score, in a tile game with another aim
    margin: float | None = None  # of a chance: half its 95% interval, or None if that is not known
    deals: int | None = None  # on which a tile game's chance was counted; 0 if exact or modelled

    @property
    def _method(self) -> str:
        return method_text(self.exact, self.depth, self.deals)


@dataclass(frozen=True)
class Hint:
    """Every move for one draw, best first."""

    game: Game
    draw: str
    nodes: int
    seconds: float
    _ranking: list[tuple[str, float, int, bool]] = field(repr=False, hash=False)
    aim: Aim = "score"
    _aimed: dict[str, tuple[float, Count]] | None = field(default=None, repr=False, hash=False)

    @property
    def best(self) -> str:
        return self._ranking[0][0]

    @property
    def value(self) -> float:
        """After the best move: the mover's mean score, share of the win or chance, by `aim`."""
        return self._ranking[0][1]

    @property
    def exact(self) -> bool:
        """Whether the value of every move is exact."""
        return all(entry[3] for entry in self._ranking)

    @cached_property
    def moves(self) -> tuple[RankedMove, ...]:
        best = self.value
        return tuple(
            RankedMove(move, value, best - value, exact, depth, **self._chance_keys(move, exact))
            for move, value, depth, exact in self._ranking
        )

    def to_dict(self, top: int | None = None) -> dict[str, Any]:
        """What `limitx hint --json` prints, with all the moves or the `top` best."""
        listed = self._ranking[: None if top is None else move_count(top)]
        best = self.value
        moves = [
            {"move": move, "value": value, "loss": best - value, "exact": exact, "depth": depth}
            for move, value, depth, exact in listed
        ]
        details = self.game._move_details(self.draw, [entry[0] for entry in listed])
        for entry, detail in zip(moves, details or (), strict=False):
            entry.update(detail)
        for entry, (move, _, _, exact) in zip(moves, listed, strict=True):
            entry.update(self._chance_keys(move, exact))
        return {
            "game": self.game.name,
            **self.game._question_keys(self.aim),
            "draw": self.draw,
            "best": self.best,
            "value": best,
            "exact": self.exact,
            "moves": moves,
            "nodes": self.nodes,
            "seconds": self.seconds,
        }

    @property
    def _seat(self) -> int:
        return self.game.mover

    def _chance_keys(self, move: str, exact: bool) -> dict[str, Any]:
        if self._aimed:
            expected, count = self._aimed[move]
            return {"expected": expected, **count._asdict()}
        return {} if self.aim == "score" else {"margin": 0.0 if exact else None}

    def _unit(self, *entries: RankedMove) -> Unit:
        """Writes the value of a move, or the gap between some, with the digits that they earn."""
        return unit_of_aim(self.aim).within(*(entry.margin for entry in entries))

    @property
    def _value_text(self) -> str:
        return self._unit(self.moves[0]).value(self.value)

    @cached_property
    def _gap_texts(self) -> dict[str, str]:
        return {each.move: self._unit(self.moves[0], each).gap(each.loss) for each in self.moves}

    def __repr__(self) -> str:
        return f"<Hint {self.draw}: {self.best}, value {self.value:.6g}, exact: {self.exact}>"

    def _repr_svg_(self) -> str:
        return self.game.to_svg(self)


@dataclass(frozen=True)
class Evaluation:
    """What a position is worth before the next draw."""

    game: Game
    values: tuple[float, ...]  # by seat
    depth: int
    exact: bool
    nodes: int
    seconds: float
    aim: Aim = "score"
    _counts: tuple[Count, ...] = field(default=(), repr=False)

    @property
    def margins(self) -> tuple[float | None, ...]:
        """By seat, half the 95% interval of a chance: 0 if exact, and None if it is not known."""
        unknown = 0.0 if self.exact and self.aim != "score" else None
        return tuple(count.margin for count in self._counts) or (unknown,) * len(self.values)

    @property
    def deals(self) -> int | None:
        """On which the chances of a tile game were counted."""
        return max((count.deals for count in self._counts), default=None)

    @property
    def value(self) -> float:
        """The mover's mean score, share of the win or chance, by `aim`."""
        return self.values[self.game.mover]

    def to_dict(self) -> dict[str, Any]:
        """What `limitx hint --json` prints when it is given no draw."""
        return {
            "game": self.game.name,
            **self.game._question_keys(self.aim),
            "draw": None,
            "best": None,
            "value": self.value,
            "values": list(self.values),
            **({} if self.aim == "score" else {"margins": list(self.margins)}),
            **({} if self.deals is None else {"deals": self.deals}),
            "exact": self.exact,
            "depth": self.depth,
            "moves": [],
            "nodes": self.nodes,
            "seconds": self.seconds,
        }

    @property
    def _method(self) -> str:
        return method_text(self.exact, self.depth, self.deals)

    @property
    def _value_texts(self) -> list[str]:
        unit = unit_of_aim(self.aim).within(*self.margins)
        return [unit.value(value) for value in self.values]


@spelt_out
def hint(
    game: Game,
    draw: Draw,
    *,
    aim: str | int | None = None,
    player: int | str | None = None,
    **search: Unpack[Search],
) -> Hint:
    """Ranks every move for `draw`.

    `aim` is "score", "win" or a number of points to reach; one board plays for the score by
    default, and a table to win. `player` is a seat at a table, as for `Game.for_player`.

    By default the search does a fixed amount of work, and is exact once that is in reach. Instead
    it can look `depth` decisions ahead, deepen for `time` seconds, or be `exact` (which raises
    OutOfReachError too early in a game). Only `time` makes the answer depend on the machine.
    """
    options = search_options(**search)
    game = game.for_player(player)
    return rank_moves(game, game.check_draw(draw), options, aim)


@spelt_out
def choose(
    game: Game, draw: Draw, *, aim: str | int | None = None, **search: Unpack[Search]
) -> str:
    """The best move of `hint`. At depth 1 it is quicker, as it values only the likely cells."""
    options = search_options(**search)
    return rank_moves(game, game.check_draw(draw), options, aim, only_best=True).best


@spelt_out
def evaluate(
    game: Game,
    *,
    aim: str | int | None = None,
    player: int | str | None = None,
    **search: Unpack[Search],
) -> Evaluation:
    """Values the position before the next draw. The options are those of `hint`."""
    options = search_options(**search)
    return value_position(game.for_player(player), options, aim)


def rank_moves(
    game: Game,
    draw: str,
    options: SearchOptions,
    aim: object = None,
    watched: Sequence[str] = (),
    *,
    only_best: bool = False,
) -> Hint:
    """`hint`, for a draw that `game.check_draw` returned. `watched` is as for `Engine.rank`."""
    engine, aim = engine_for(game._rules, options.network), game._aim(aim)
    started = perf_counter()
    moves, nodes, aimed = (
        engine.choose(game, draw, aim, options)
        if only_best
        else engine.rank(game, draw, aim, options, watched)
    )
    return Hint(game, draw, nodes, perf_counter() - started, moves, aim, aimed)


def value_position(game: Game, options: SearchOptions, aim: object = None) -> Evaluation:
    engine, aim = engine_for(game._rules, options.network), game._aim(aim)
    started = perf_counter()
    estimate = engine.value(game, aim, options)
    return Evaluation(game, *estimate[:4], perf_counter() - started, aim, estimate.counts)
