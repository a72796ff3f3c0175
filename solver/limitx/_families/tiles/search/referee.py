"""A tile game played turn by turn, with the draws and the moves that the core would have."""

from typing import cast

from limitx._families.tiles import _core
from limitx._families.tiles.game import TileGame
from limitx._families.tiles.rules import TileRules
from limitx._families.tiles.search.engine import TileEngine
from limitx._families.tiles.search.greedy import greedy_cell
from limitx._model.game import Game
from limitx._search.engine import Series
from limitx._simulation.referee import Referee


class TileReferee(Referee):
    def __init__(self, series: Series) -> None:
        super().__init__(series)
        self.notation = cast(TileRules, self.game._rules).notation
        if any(player.strategy == "noisy" for player in self.seated):
            # It minds no other board, so the core can play its whole game beforehand.
            noisy = tuple(each._replace(strategy="noisy") for each in self.seated)
            played = series.engines[0].play(series._replace(players=noisy, record=True, luck=False))
            assert played and played.histories
            self.noisy_turns = dict(played.histories[0])

    def play_out(self) -> tuple[object, dict[str, object]]:
        series, seats = self.series, range(self.game.seats)
        (deal,) = series.deals or cast(TileGame, self.game._own_board())._deals(
            series.seed, series.numbers
        )
        for draw in deal:
            if series.luck:
                self.luck += self.luck_of(draw)
            views = [self.game.for_player(s + 1) for s in seats] if len(seats) > 1 else [self.game]
            self.game = self.game.play(draw, ",".join(self.choose(view, draw) for view in views))
        return self.results()

    def luck_of(self, draw: str) -> float:
        judge = cast(TileEngine, self.series.engines[0])._core
        values = _core.values_by_draw(judge, self.game._own_board()._position)
        return values[self.notation.tile_codes[draw]] - sum(values.values()) / len(values)

    def baseline_move(self, strategy: str, game: Game, draw: str) -> str:
        if strategy == "noisy":
            return self.noisy_turns[draw].split(",")[game.mover]
        if strategy == "random":
            return super().baseline_move(strategy, game, draw)
        board, tile = game._own_board()._position, self.notation.tile_codes[draw]
        return self.notation.cell_names[greedy_cell(self.notation, board, tile)]
