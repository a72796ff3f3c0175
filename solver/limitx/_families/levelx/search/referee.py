"""Level X played turn by turn, with the rolls and the moves that the core would have."""

from typing import cast

from limitx._families.levelx import _core
from limitx._families.levelx.game import PATIENT_ROUNDS
from limitx._families.levelx.notation import MOVE_NAMES, ROLL_NAMES, parse_roll
from limitx._families.levelx.search.engine import LevelXEngine
from limitx._model.game import Game
from limitx._simulation.referee import Referee


class LevelXReferee(Referee):
    def play_out(self) -> tuple[object, dict[str, object]]:
        self.dice = _core.Dice(self.series.seed, self.number)
        judge, passes = cast(LevelXEngine, self.series.engines[0])._core, 0
        while not self.game.finished and passes < PATIENT_ROUNDS * self.game.seats:
            board, roll = self.game._position.board, self.dice.throw()
            if self.series.luck:
                self.luck += _core.luck_of_roll(judge, board, roll)
            draw, must_pass = ROLL_NAMES[roll], len(board.moves(roll)) == 1
            move = MOVE_NAMES[0] if must_pass else self.choose(self.game, draw)
            self.game = self.game.play(draw, move)
            passes = passes + 1 if move == MOVE_NAMES[0] else 0
        board = self.game._position.board
        return board.standing, {"points": board.scores}

    def baseline_move(self, strategy: str, game: Game, draw: str) -> str:
        pick = self.dice.random_move if strategy == "random" else _core.greedy_move
        return MOVE_NAMES[pick(game._position.board, parse_roll(draw))]
