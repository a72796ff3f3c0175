"""The tile games' searches: turns names into the core's codes, and its answers back."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Self, TypeVar, cast

from limitx._base.errors import OptionError, OutOfReachError
from limitx._families.tiles import _core
from limitx._families.tiles.notation import Notation
from limitx._families.tiles.rules import TileRules
from limitx._families.tiles.search.tuning import REACHES
from limitx._model.aims import Aim
from limitx._model.game import Game, Turn
from limitx._model.options import FAST, SearchOptions
from limitx._model.rules import Rules
from limitx._search.engine import Count, Estimate, Outcomes, Ranking, Series
from limitx._search.learnt import LearntEngine
from limitx._search.networks import Network

_Each = TypeVar("_Each")


class TileEngine(LearntEngine):
    LAYOUT = _core.LAYOUT
    ACTIVATIONS = ("rectifier", "gate")
    BASELINES = ("noisy",)

    def __init__(self, rules: TileRules, network: Network) -> None:
        self._rules, self._notation, self._reach = rules, rules.notation, REACHES[rules.game]
        self._is_shipped = False
        self.kernel = self.chosen_kernel()
        self._core = _core.Engine(
            self._notation.rules,
            network.activation == "gate",
            network.shape["width"],
            network.shape["rounds"],
            network.weights,
            self.kernel,
            network.search,
            self._reach,
        )

    @classmethod
    def load(cls, rules: Rules, path: str | None) -> Self:
        engine = super().load(rules, path)
        engine._is_shipped = path is None
        return engine

    @cached_property
    def _aiming(self) -> _core.Engine:
        """For searches with an aim, whose play-outs the shipped network leaves to the fast one."""
        if self._is_shipped:
            self._core.appoint(self.with_network(self._rules, FAST)[0]._core)
        return self._core

    @staticmethod
    def kernels() -> list[str]:
        return _core.kernels()

    @staticmethod
    def upgraded(rules: TileRules, network: Network) -> Network:
        from limitx._families.tiles.search.upgrades import upgraded

        return upgraded(rules, network)

    def rank(
        self, game: Game, draw: str, aim: Aim, options: SearchOptions, watched: Sequence[str]
    ) -> Ranking:
        game = game if aim == "win" else game._own_board()  # only the win depends on the others
        if aim == "score":
            return self._rank_by_mean(game, draw, options)
        return self._rank_for(game, draw, aim, options, watched)

    def choose(self, game: Game, draw: str, aim: Aim, options: SearchOptions) -> Ranking:
        if aim != "score":
            return super().choose(game, draw, aim, options)
        return self._rank_by_mean(game._own_board(), draw, options, only_best=True)

    def value(self, game: Game, aim: Aim, options: SearchOptions) -> Estimate:
        """For the win all play for their mean, which treats them alike."""
        if aim == "win":
            return self._value_for(game, aim, options)
        seats = (game.for_player(seat + 1) for seat in range(game.seats))
        values, depths, exact, nodes, counts = zip(
            *(self._value_alone(seat, aim, options) for seat in seats), strict=True
        )
        return Estimate(sum(values, ()), min(depths), all(exact), sum(nodes), sum(counts, ()))

    def check_luck(self, start: Game, aims: Sequence[Aim]) -> None:
        if start.seats > 1 or set(aims) != {"score"}:
            raise OptionError(
                "in a tile game, luck is known only for one board played for its score"
            )

    def _value_alone(self, game: Game, aim: Aim, options: SearchOptions) -> Estimate:
        """Of the mover's board, on which a tile that is drawn may have yet to be placed."""
        if game.pending and game.mover in game.waiting:
            moves, nodes, aimed = self.rank(game, game.pending, aim, options, ())
            best, value, depth, _ = moves[0]
            counts = (aimed[best][1],) if aimed else ()
            return Estimate((value,), depth, all(entry[3] for entry in moves), nodes, counts)
        if aim == "score":
            return self._mean(game._own_board(), options)
        return self._value_for(game._own_board(), aim, options)

    def _rank_by_mean(
        self, game: Game, draw: str, options: SearchOptions, only_best: bool = False
    ) -> Ranking:
        board, names = game._position, self._notation.cell_names
        tile = self._notation.tile_codes[draw]
        try:
            ranked, nodes = self._core.rank(board, tile, options, only_best)
        except _core.OutOfReach:
            raise _out_of_reach(board, options, self._reach.max_cells) from None
        moves = [(names[cell], value, depth, exact) for cell, value, depth, exact in ranked]
        return Ranking(moves, nodes)

    def _mean(self, game: Game, options: SearchOptions) -> Estimate:
        board = game._position
        try:
            value, depth, exact, nodes = self._core.value(board, options)
        except _core.OutOfReach:
            raise _out_of_reach(board, options, self._reach.max_cells) from None
        return Estimate((value,), depth, exact, nodes)

    def _rank_for(
        self, game: Game, draw: str, aim: Aim, options: SearchOptions, watched: Sequence[str]
    ) -> Ranking:
        boards, names = _from_mover(game, _boards(game)), self._notation.cell_names
        tile, cells = self._notation.tile_codes[draw], list(map(self._notation.cell, watched))
        try:
            ranked, nodes = _core.rank_for(
                self._aiming, boards, tile, aim, options, cells, _from_mover(game, game.carried)
            )
        except _core.OutOfReach:
            raise _out_of_reach(boards[0], options, self._reach.aimed_max_cells + 1) from None
        moves, aimed = [], {}
        for cell, mean, depth, (chance, margin, deals) in ranked:
            moves.append((names[cell], chance, depth if margin else len(ranked), not margin))
            aimed[names[cell]] = mean, Count(margin, deals)
        return Ranking(moves, nodes, aimed)

    def _value_for(self, game: Game, aim: Aim, options: SearchOptions) -> Estimate:
        boards = _boards(game)
        pending = self._notation.tile_codes[game.pending] if game.pending else None
        try:
            chances, depth, nodes = _core.value_for(
                self._aiming, boards, pending, aim, options, game.carried
            )
        except _core.OutOfReach:
            behind = pending is not None and pending not in boards[0]
            raise _out_of_reach(boards[0], options, self._reach.aimed_max_cells + behind) from None
        counts = tuple(Count(margin, deals) for _, margin, deals in chances)
        exact = not any(count.margin for count in counts)
        return Estimate(tuple(chance[0] for chance in chances), depth, exact, nodes, counts)

    def play(self, series: Series) -> Outcomes | None:
        import numpy as np

        from limitx._families.tiles.score import PARTS

        # The core measures a board's luck only for an engine.
        known = ("engine",) if series.luck else ("engine", *self.BASELINES)
        if any(player.strategy not in known for player in series.players):
            return None
        notation, boards = self._notation, _boards(series.start)
        deals = _deals(notation, boards[0], series)
        if [(player.strategy, player.aim) for player in series.players] == [("engine", "score")]:
            played = self._play_alone(boards[0], deals, series)
        else:
            played = self._play_table(boards, deals, series)
        parts = np.frombuffer(played.parts, np.int32).reshape(-1, len(boards), len(PARTS))
        names = PARTS if any(cell.scrapyard for cell in notation.cells) else PARTS[:1]
        scores = parts.sum(axis=2, dtype=np.float64)
        totals = scores + series.start.carried
        winners = totals == totals.max(axis=1, keepdims=True)
        return Outcomes(
            values=winners / winners.sum(axis=1, keepdims=True) if len(boards) > 1 else scores,
            parts={name: parts[:, :, index] for index, name in enumerate(names)},
            luck=np.frombuffer(played.luck, np.float64).reshape(-1, 1) if series.luck else None,
            histories=_histories(notation, deals, played.cells, series) if series.record else None,
            nodes=played.nodes,
        )

    def _play_alone(self, board: bytes, deals: bytes, series: Series) -> _core.Played:
        options = series.players[0].options._replace(threads=series.threads)
        known = _first_moves(self, series.run) if series.run else _core.FirstMoves()
        try:
            return self._core.play(board, deals, options, series.luck, known)
        except _core.OutOfReach:
            raise _out_of_reach(board, options, self._reach.max_cells) from None

    def _play_table(self, boards: tuple[bytes, ...], deals: bytes, series: Series) -> _core.Played:
        players = tuple(
            (engine._aiming, each.aim if each.strategy == "engine" else each.strategy, each.options)
            for each, engine in zip(
                series.players, cast(Sequence[TileEngine], series.engines), strict=True
            )
        )
        try:
            return _core.play_table(
                players,
                boards,
                deals,
                series.seed,
                series.numbers.start,
                series.threads,
                series.start.carried,
            )
        except _core.OutOfReach:
            engines = (each for each in series.players if each.strategy == "engine")
            # Whoever is refused looks furthest, and an aim has the shorter reach.
            refused = max(
                engines, key=lambda p: (p.options.exact, p.options.depth, p.aim != "score")
            )
            reach = (
                self._reach.max_cells if refused.aim == "score" else self._reach.aimed_max_cells + 1
            )
            raise _out_of_reach(boards[0], refused.options, reach) from None


def _boards(game: Game) -> tuple[bytes, ...]:
    position = game._position
    return (position,) if isinstance(position, bytes) else tuple(position.boards)


def _from_mover(game: Game, by_seat: tuple[_Each, ...]) -> tuple[_Each, ...]:
    return by_seat[game.mover :] + by_seat[: game.mover]


def _out_of_reach(board: bytes, options: SearchOptions, reach: int) -> OutOfReachError:
    empty = board.count(_core.EMPTY)
    if options.exact:
        return OutOfReachError(
            f"an exact answer is in reach with {reach} empty cells or fewer, and this "
            f"board has {empty}; ask for a depth or a time instead"
        )
    empty = min(empty, options.depth + 1)
    return OutOfReachError(
        f"with {empty} empty cells, depth {options.depth} looks to the end of the game, which "
        f"is in reach with {reach} or fewer; ask for a smaller depth or a time instead"
    )


@lru_cache(maxsize=4)
def _first_moves(_owner: TileEngine, _run: bytes) -> _core.FirstMoves:
    return _core.FirstMoves()


def _deals(notation: Notation, board: bytes, series: Series) -> bytes:
    if series.deals is not None:
        return bytes(notation.tile_codes[tile] for deal in series.deals for tile in deal)
    from limitx._families.tiles.deals import seeded_deals

    bag = [tile for tile in notation.tiles if tile not in board]
    return seeded_deals(bag, board.count(_core.EMPTY), series.seed, series.numbers)


def _histories(notation: Notation, deals: bytes, cells: bytes, series: Series) -> list[list[Turn]]:
    names, seats = [notation.cell_names[cell] for cell in cells], len(series.players)
    turns = [
        Turn(notation.tile_names[tile], ",".join(names[turn * seats : (turn + 1) * seats]))
        for turn, tile in enumerate(deals)
    ]
    length = len(turns) // len(series.numbers)
    return [turns[first : first + length] for first in range(0, len(turns), length)]
