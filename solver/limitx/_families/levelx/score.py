"""How a game of Level X stands: its rows, and what each seat has won."""

from dataclasses import dataclass, field
from typing import Any

from limitx._model.game import Score


@dataclass(frozen=True)
class Row:
    """One of Level X's six rows."""

    number: int  # the sum that steps along it, and what each of its chips is worth
    fields: int  # the last one is X
    stack: int  # chips left; the row is closed at 0
    pieces: tuple[int, ...]  # each seat's field, from 1; 0 is off the board


@dataclass(frozen=True)
class Player:
    """A seat at a game of Level X, and what it has won so far."""

    name: str  # as given, so it may hold any character; else "Player 1" and so on
    chips: dict[int, int] = field(hash=False)  # how many, for each of the six rows
    bonuses: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class LevelXScore(Score):
    """What each seat of a game of Level X has won."""

    players: tuple[Player, ...]
    shares: tuple[float, ...]  # of the win, by seat, if the game ended now

    def to_dict(self) -> dict[str, Any]:
        players = [
            {
                "name": player.name,
                "chips": {str(row): held for row, held in player.chips.items()},
                "bonuses": list(player.bonuses),
                "total": player.total,
                "share": share if self.finished else None,
            }
            for player, share in zip(self.players, self.shares, strict=True)
        ]
        return {"players": players, "finished": self.finished}
