"""How the boards of a table stand against one another."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add
from typing import Any

from limitx._families.tiles.match import Match
from limitx._families.tiles.score import TileScore
from limitx._model.game import Score
from limitx._render.names import round_verdict, verdict


@dataclass(frozen=True)
class TableScore(Score):
    """Each tuple is by seat."""

    names: tuple[str, ...]
    boards: tuple[TileScore, ...]
    carried: tuple[int, ...]  # from earlier rounds; no part of `totals`
    _match: Match | None = None

    @property
    def match_totals(self) -> tuple[int, ...]:
        return tuple(map(add, self.totals, self.carried))

    @property
    def shares(self) -> tuple[float, ...]:
        """Of the win, if the match ended now. A tie is shared equally."""
        totals = self.match_totals
        return tuple((total == max(totals)) / totals.count(max(totals)) for total in totals)

    @property
    def winners(self) -> tuple[str, ...]:
        """The names of those with the highest match total; none before the end of the round."""
        seats = zip(self.names, self.shares, strict=True)
        return tuple(name for name, share in seats if self.finished and share)

    def to_dict(self) -> dict[str, Any]:
        players = [
            {"name": name, **board.to_dict(), "share": share if self.finished else None}
            for name, board, share in zip(self.names, self.boards, self.shares, strict=True)
        ]
        for seat, player in enumerate(players if self._is_of_a_match else ()):
            player |= {"carried": self.carried[seat], "match_total": self.match_totals[seat]}
        match = {"match": self._match._asdict()} if self._match else {}
        return {
            **match,
            "players": players,
            "winners": list(self.winners),
            "finished": self.finished,
        }

    @property
    def _is_of_a_match(self) -> bool:
        return bool(self._match) or any(self.carried)

    @property
    def _has_rounds_left(self) -> bool:
        return self._match is not None and self._match.round < self._match.of

    def _verdict(self, names: Sequence[str]) -> str:
        """At the end of the round, with the names as they are to be shown."""
        if self._has_rounds_left:
            return round_verdict(names, self.shares)
        return verdict(names, self.shares, "Match" if self._is_of_a_match else "Game")

    def _parts(self, seat: int) -> dict[str, int]:
        return self.boards[seat]._parts(0)
