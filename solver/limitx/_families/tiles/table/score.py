"""How the boards of a table stand against one another."""

from dataclasses import dataclass
from typing import Any

from limitx._families.tiles.score import TileScore
from limitx._model.game import Score


@dataclass(frozen=True)
class TableScore(Score):
    """Each tuple is by seat."""

    names: tuple[str, ...]
    boards: tuple[TileScore, ...]

    @property
    def shares(self) -> tuple[float, ...]:
        """Of the win, if the game ended now. A tie is shared equally."""
        return tuple((total == self.total) / self.totals.count(self.total) for total in self.totals)

    @property
    def winners(self) -> tuple[str, ...]:
        """The names of those with the highest total; none before the end."""
        seats = zip(self.names, self.totals, strict=True)
        return tuple(name for name, total in seats if self.finished and total == self.total)

    def to_dict(self) -> dict[str, Any]:
        players = [
            {"name": name, **board.to_dict(), "share": share if self.finished else None}
            for name, board, share in zip(self.names, self.boards, self.shares, strict=True)
        ]
        return {"players": players, "winners": list(self.winners), "finished": self.finished}

    def _parts(self, seat: int) -> dict[str, int]:
        return self.boards[seat]._parts(0)
