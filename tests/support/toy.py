"""A game that the library does not have: throw a die up to three times, and keep one throw."""

from dataclasses import dataclass

import limitx
from limitx._model.family import Family
from limitx._model.rules import Rules
from limitx._search.engine import Engine, Estimate, Ranking


@dataclass(frozen=True)
class ToyRules(Rules):
    throws: int


@dataclass(frozen=True)
class ToyScore(limitx.Score):
    def to_dict(self):
        return {"total": self.total, "finished": self.finished}


class ToyGame(limitx.Game):
    """The position is the throw kept or 0, and the number of throws left."""

    __slots__ = ()
    family = "toy"
    _SETUP_KEYS = ()

    @property
    def finished(self):
        return self._position[0] > 0 or self._position[1] == 0

    def score(self):
        return ToyScore(self.finished, (self._position[0],))

    def draws(self):
        return {} if self.finished else dict.fromkeys("123456", 1 / 6)

    def check_draw(self, draw):
        if str(draw) not in self.draws():
            raise limitx.RuleError(f"{draw} cannot be thrown now")
        return str(draw)

    def moves(self, draw):
        return ["keep", "again"]

    def effects(self, draw, move):
        return []

    def to_svg(self, hint=None):
        return '<svg xmlns="http://www.w3.org/2000/svg"/>'

    @classmethod
    def _read_setup(cls, rules, data):
        return 0, rules.throws

    def _write_setup(self):
        return {}

    def _step(self, position, draw, move):
        return (int(draw) * (move == "keep"), position[1] - 1), limitx.Turn(str(draw), move)


class ToyEngine(Engine):
    @classmethod
    def load(cls, rules, path):
        return cls()

    def rank(self, game, draw, aim, options, watched):
        after = {move: self.value(game.play(draw, move), aim, options) for move in game.moves(draw)}
        moves = [(move, value.values[0], 1, True) for move, value in after.items()]
        return Ranking(sorted(moves, key=lambda entry: -entry[1]), len(moves))

    def value(self, game, aim, options):
        points, throws = game._position
        for _ in range(0 if points else throws):
            points = sum(max(face, points) for face in range(1, 7)) / 6
        return Estimate((float(points),), 1, True, 1)


class Toy(Family):
    games = (ToyRules("stick", "Stick or Throw", throws=3),)

    def game_class(self, data):
        return ToyGame

    def engine(self):
        return ToyEngine
