"""What a tutor says of a move."""

from dataclasses import dataclass
from typing import Literal

from limitx._model.game import Move
from limitx._search.hints import Hint, RankedMove
from limitx._search.loading import engine_for

_REAL_MISTAKE = 4  # times the noise of the search
_NOISE_AT_DEPTH_ONE = 2  # the same

Kind = Literal["best", "right", "slip", "mistake"]


@dataclass(frozen=True)
class Verdict:
    """The result of `verdict`."""

    kind: Kind  # "right" is within the engine's noise, and a "slip" costs little
    loss: float  # in the unit of the hint's values
    text: str  # which does not name the better move

    @property
    def is_right(self) -> bool:
        return self.kind in ("best", "right")


def verdict(hint: Hint, move: Move) -> Verdict:
    """Judges a move for the draw of `hint`."""
    game = hint.game
    name = game._own_board().play(hint.draw, move).history[-1].move
    return verdict_on(hint, next(entry for entry in hint.moves if entry.move == name))


def verdict_on(hint: Hint, entry: RankedMove) -> Verdict:
    noise, unit = noise_of(hint, entry), hint._unit(hint.moves[0], entry)
    cost = f"{unit.value(entry.loss)} {'of the win' if unit.suffix else 'points'}"
    if not entry.loss:
        return Verdict("best", 0.0, "The best move.")
    if entry.loss <= noise:
        return Verdict("right", entry.loss, "As good as the best.")
    if entry.loss <= _REAL_MISTAKE * noise:
        return Verdict("slip", entry.loss, f"A small slip: it loses {cost}.")
    return Verdict("mistake", entry.loss, f"A mistake: it loses {cost}.")


def noise_of(hint: Hint, entry: RankedMove) -> float:
    """Exact values get it too, as nobody can count so finely at a table."""
    best = hint.moves[0]
    if entry.expected is not None:
        return max(entry.margin or 0, best.margin or 0, 0.005)
    noise = engine_for(hint.game._rules, None).noise
    return noise * (_NOISE_AT_DEPTH_ONE if best.depth == 1 and not best.exact else 1)
