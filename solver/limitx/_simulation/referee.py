"""Playing one game turn by turn, for players that an engine's core does not have."""

from random import Random

import numpy as np

from limitx._model.game import Game
from limitx._search.engine import Outcomes, Series
from limitx._search.hints import rank_moves
from limitx._search.opponents import OPPONENTS, move_of
from limitx._simulation.functions import ask

BASELINES = ("greedy", "random")


class Referee:
    """Plays the one game of a series. A family's own follows the draws of its core."""

    def __init__(self, series: Series) -> None:
        (self.number,) = series.numbers
        self.series, self.game, self.nodes = series, series.start, 0
        self.luck = np.zeros(self.game.seats)
        self.choices = [Random(f"{series.seed}/{self.number}/{s}") for s in range(self.game.seats)]
        shift = self.number % self.game.seats if series.rotates else 0
        self.seated = series.players[shift:] + series.players[:shift]
        self.seat_of_player = (np.arange(self.game.seats) - shift) % self.game.seats

    def play(self) -> Outcomes:
        values, parts = self.play_out()

        def by_player(by_seat: object, kind: type) -> np.ndarray:
            return np.array([by_seat], kind)[:, self.seat_of_player]

        return Outcomes(
            by_player(values, np.float64),
            {name: by_player(points, np.int32) for name, points in parts.items()},
            by_player(self.luck, np.float64) if self.series.luck else None,
            [list(self.game.history[self.first_turn :])] if self.series.record else None,
            self.nodes,
        )

    @property
    def first_turn(self) -> int:
        return len(self.series.start.history)

    def choose(self, game: Game, draw: str) -> str:
        player = self.seated[game.mover]
        if player.function is not None:
            place = f"{player.label}, game {self.number}, turn {len(game.history) + 1}"
            return ask(player.function, game, draw, place)
        if player.strategy in OPPONENTS:
            return move_of(player.strategy, game, draw, self.choices[game.mover], player.options)
        if player.strategy != "engine":
            return self.baseline_move(player.strategy, game, draw)
        hint = rank_moves(game, draw, player.options, player.aim)
        self.nodes += hint.nodes
        return hint.best

    def play_out(self) -> tuple[object, dict[str, object]]:
        """Plays to the end, and gives the `results`."""
        seed = Random(f"{self.series.seed}/{self.number}").getrandbits(64)
        while not self.game.finished:
            draw = self.game.random_draw(seed)
            self.game = self.game.play(draw, self.choose(self.game, draw))
        return self.results()

    def results(self) -> tuple[object, dict[str, object]]:
        """The values and the parts of the score, each by seat."""
        score = self.game.score()
        totals, parts = np.array(score.totals), list(map(score._parts, range(self.game.seats)))
        winners = np.array(score.match_totals) == max(score.match_totals)
        values = winners / winners.sum() if len(totals) > 1 else totals
        return values, {name: [each[name] for each in parts] for name in parts[0]}

    def baseline_move(self, strategy: str, game: Game, draw: str) -> str:
        moves = game.moves(draw)
        if strategy == "random":
            return moves[int(self.choices[game.mover].random() * len(moves))]
        return max(moves, key=lambda move: game.play(draw, move).score().totals[game.mover])
