"""The reasons for a hint's moves."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from limitx._analysis.why.forecast import Forecast
from limitx._analysis.why.reasons import Contrast
from limitx._base.errors import OptionError
from limitx._base.files import FilePath
from limitx._model.game import Move
from limitx._model.options import SearchOptions, move_count, search_options
from limitx._model.registry import family_of
from limitx._search.hints import Hint, RankedMove


@dataclass(frozen=True)
class Why:
    """The result of `why`."""

    hint: Hint
    # For each move, in the order of the hint: its "why", as plain JSON values.
    moves: dict[str, dict[str, Any]] = field(repr=False, hash=False)
    summary: str  # one sentence, on the best of those moves against the next

    def to_dict(self, top: int | None = None) -> dict[str, Any]:
        """What `limitx hint --why --json` prints. An explained move is listed whatever `top` is."""
        answer = self.hint.to_dict()
        leading = len(answer["moves"]) if top is None else move_count(top)
        answer["moves"] = [
            entry | {"why": self.moves[entry["move"]]} if entry["move"] in self.moves else entry
            for rank, entry in enumerate(answer["moves"])
            if rank < leading or entry["move"] in self.moves
        ]
        return answer


def why(
    hint: Hint,
    moves: str | Iterable[Move] | None = None,
    *,
    top: int = 5,
    threads: int | None = None,
    network: FilePath | None = None,
) -> Why:
    """Explains the `top` moves of `hint`, or else `moves`, by playing the game on after each.

    A move that is named alone is compared with the best of the others. The draws are fixed, so
    the answer is the same everywhere. Pass the hint's `network` again, if it had one.
    """
    options = search_options(threads=threads, network=network)
    if moves is None:
        return explain_moves(hint, list(hint.moves[: move_count(top)]), options)
    written = [moves] if isinstance(moves, str) else moves
    board = hint.game._own_board()
    named = {board.play(hint.draw, move).history[-1].move for move in written}
    if not named:
        raise OptionError("name at least one move to explain")
    if len(named) == 1:
        named |= {entry.move for entry in hint.moves[: 1 + (hint.best in named)]}
    return explain_moves(hint, [entry for entry in hint.moves if entry.move in named], options)


def explain_moves(hint: Hint, entries: list[RankedMove], options: SearchOptions) -> Why:
    """`entries` are in the order of the hint. One alone must be its best."""
    forecast_of: type[Forecast] | None = family_of(hint.game._rules).forecast()
    if forecast_of is None:
        raise OptionError(f"the moves of {hint.game.name} cannot be explained")
    compared = entries if len(entries) > 1 else hint.moves[:2]
    first, *others = (forecast_of(hint, entry, options) for entry in compared)
    contrasts = [first.contrast(other) for other in others]
    summary = contrasts[0].sentence if contrasts else f"{first.entry.move} is the only move."
    moves = {
        entry.move: {
            **forecast.facts(),
            "effects": hint.game.explain(hint.draw, entry.move),
            "reasons": [{"text": each.text, "worth": each.worth} for each in contrast.reasons],
            "summary": contrast.sentence,
        }
        for entry, forecast, contrast in zip(
            entries, [first, *others], [Contrast([], summary), *contrasts], strict=False
        )
    }
    return Why(hint, moves, summary)
