"""What each move of a game cost, and how much of the result was luck.

One chain of values runs through the game: before the first draw, then for each turn after the best
move and after the move played. Luck and loss are the steps of that chain, so they add up to the
result whatever the errors of the search.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum
from time import perf_counter
from typing import Any, Unpack

from limitx._analysis.grade_texts import grade_notes
from limitx._analysis.review_record import (
    ReviewedMove,
    ReviewedPlayer,
    ReviewRecord,
    mistakes_among,
)
from limitx._analysis.tally import grades_of
from limitx._analysis.why.explain import explain_moves
from limitx._base.errors import located, whole_number
from limitx._base.files import FilePath
from limitx._model.game import Game, Turn
from limitx._model.options import Search, SearchOptions, search_options, spelt_out
from limitx._search.hints import Hint, RankedMove, rank_moves, value_position
from limitx._search.loading import engine_for

_DIVIDING_DEPTH = 2  # the most that is spent on dividing a share among the mover's opponents
_SURE_AT_DEPTH_ONE = 10  # times the noise; a smaller loss needs depth 2 to agree
_MOST_EXPLAINED = 10**6

_BySeat = tuple[float, ...]


@dataclass(frozen=True, repr=False)
class Review(ReviewRecord):
    """The result of `review`. `expectation`, `luck`, `loss` and `result` are of `players[0]`."""

    @cached_property
    def grades(self) -> dict[int, dict[str, Any]]:
        """By seat, from 0, this one game as an entry of `ReviewSummary.players` would sum it up."""
        return grades_of(self)

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict()
        for seat, account in zip(self._seats, data.get("players", [data]), strict=True):
            grade = self.grades.get(seat, {})
            account |= {"level": grade.get("level"), "habits": grade.get("habits", [])}
        return data

    def _grade_notes(self) -> list[str]:
        return grade_notes(self.game, self.grades)

    def to_svg(self) -> str:
        """A graph of the expected result, move by move."""
        from limitx._analysis.review_graph import draw_graph

        return draw_graph(self)

    def to_html(self) -> str:
        """One page with the graph and the boards, which needs no other file and no script."""
        from limitx._analysis.review_page import write_page

        return write_page(self, self._grade_notes())

    def save_html(self, path: FilePath, *, force: bool = False) -> None:
        """Only with `force` does it replace a file that is not such a page."""
        from limitx._analysis.review_page import save_page

        save_page(self.to_html(), path, force)

    def __repr__(self) -> str:
        losses = ", ".join(f"{player.loss:.4g}" for player in self.players)
        return f"<Review {self.game.name}, moves: {len(self.moves)}, loss: {losses}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()


@spelt_out
def review(
    game: Game,
    *,
    aim: str | int | None = None,
    player: int | str | None = None,
    why: int = 0,
    hints: Iterable[Hint] = (),
    progress: Callable[[int, int], None] | None = None,
    **search: Unpack[Search],
) -> Review:
    """Compares each move of `game.history` with the hint for it. The game may be unfinished.

    `aim` and the search options are those of `hint`, and hold for each move. At a table of a tile
    game, the seats place in their order. With `player`, a number from 1 or a name, only that seat
    is reviewed. The `why` worst mistakes are explained, each in about the time of a default hint.
    `hints` that were found during the game are used as they are, which spares their searches.
    `progress` is called with (moves done, all moves).
    """
    options = search_options(**search)
    return review_with(game, options, aim, player, why, progress, hints)


def review_with(
    game: Game,
    options: SearchOptions,
    aim: str | int | None,
    player: int | str | None,
    why: int = 0,
    progress: Callable[[int, int], None] | None = None,
    hints: Iterable[Hint] = (),
) -> Review:
    known = {(hint.game._rules, hint.game._position, hint.draw, hint.aim): hint for hint in hints}
    aim = game._aim(aim)
    why = whole_number("the number of mistakes to explain", why, 0, _MOST_EXPLAINED)
    seats = range(game.seats) if player is None else [game.seat_of(player)]
    decisions = [each for each in _decisions(game) if each[1].mover in seats]
    started = perf_counter()
    if progress:
        progress(0, len(decisions))
    values = expectation = value_position(game.start, options, aim).values
    moves = []
    for number, position, turn in decisions:
        with located(f"move {number}"):
            advice = known.get((game._rules, position._position, turn.draw, aim))
            if advice is None or not any(entry.move == turn.move for entry in advice.moves):
                advice = rank_moves(position, turn.draw, options, aim, watched=[turn.move])
            played = next(entry for entry in advice.moves if entry.move == turn.move)
            after_best, after = _values_after(advice, played, values, options)
        move = ReviewedMove(number, advice, played, values, after_best, after)
        moves.append(replace(move, _is_vouched=_vouches_for(move, options)))
        values = after
        if progress:
            progress(len(moves), len(decisions))
    result = values
    if aim == "win" and len(seats) < game.seats:  # the others may have moved since
        result = value_position(game, options, aim).values
    players = tuple(
        _account(seat, game.names[seat], expectation[seat], values[seat], result[seat], moves)
        for seat in seats
    )
    for move in mistakes_among(moves)[:why]:
        reasons = explain_moves(move.hint, [move.hint.moves[0], move.played], options)
        moves[moves.index(move)] = replace(move, why=reasons)
    return Review(game, tuple(moves), players, perf_counter() - started, aim, tuple(seats))


def _decisions(game: Game) -> Iterator[tuple[int, Game, Turn]]:
    """What each seat did in each turn, with the turn's number and the game that the seat saw."""
    position = game.start
    for number, turn in enumerate(game.history, 1):
        yield from ((number, *decision) for decision in position._decisions(turn))
        position = position.play(*turn)


def _vouches_for(move: ReviewedMove, options: SearchOptions) -> bool:
    hint, played = move.hint, move.played
    noise = engine_for(hint.game._rules, options.network).noise
    if move.points_lost:
        return move.points_lost > noise
    if played.margin is not None and hint.moves[0].margin is not None:
        return move.loss > max(played.margin, hint.moves[0].margin)
    if move.exact or move.loss <= noise:
        return move.exact
    if options.depth != 1 or move.loss > _SURE_AT_DEPTH_ONE * noise:
        return True
    second_opinion = rank_moves(hint.game, hint.draw, options.with_effort(2), hint.aim)
    return next(entry.loss for entry in second_opinion.moves if entry.move == played.move) > noise


def _values_after(
    advice: Hint, played: RankedMove, before: _BySeat, options: SearchOptions
) -> tuple[_BySeat, _BySeat]:
    """After the best move, and after the one played."""
    game, best = advice.game, advice.moves[0]
    if advice.aim != "win":  # then no board bears on another
        earlier, later = before[: game.mover], before[game.mover + 1 :]
        return (*earlier, best.value, *later), (*earlier, played.value, *later)
    if game._SIMULTANEOUS:
        # A hint favours its own seat, so a chain of hints would swing to each mover in turn.
        depth = min(options.depth or _DIVIDING_DEPTH, _DIVIDING_DEPTH)
        effort = options if options.exact else options.with_effort(depth)
        standings = value_position(game.play(advice.draw, played.move), effort).values
        share = min(standings[game.mover], 1 - played.loss)
        after_best = _with_share(standings, game.mover, share + played.loss)
        return after_best, _with_share(standings, game.mover, share)
    after_best = _divided(advice, best, options)
    return after_best, after_best if played is best else _divided(advice, played, options)


def _divided(advice: Hint, entry: RankedMove, options: SearchOptions) -> _BySeat:
    """A hint has only the mover's share. The others divide the rest as their own chances stand."""
    game = advice.game
    shares = (0.0,) * game.seats
    if game.seats > 2:
        depth = None if entry.exact else max(1, min(entry.depth - 1, _DIVIDING_DEPTH))
        after = game.play(advice.draw, entry.move)
        shares = value_position(after, options.with_effort(depth)).values
    return _with_share(shares, game.mover, entry.value)


def _with_share(shares: _BySeat, mover: int, share: float) -> _BySeat:
    weights = {seat: weight for seat, weight in enumerate(shares) if seat != mover}
    if not any(weights.values()):
        weights = dict.fromkeys(weights, 1.0)
    total = sum(weights.values())
    return tuple(
        share if seat == mover else (1 - share) * weights[seat] / total
        for seat in range(len(shares))
    )


def _account(
    seat: int, name: str, expectation: float, last: float, result: float, moves: list[ReviewedMove]
) -> ReviewedPlayer:
    """`last` is the value after the last of `moves`."""
    draws = fsum(move.after_best[seat] - move.before[seat] for move in moves)
    gifts = fsum(move.after[seat] - move.after_best[seat] for move in moves if move.seat != seat)
    loss = fsum(move.loss for move in moves if move.seat == seat)
    points = fsum(move.points_lost for move in moves if move.seat == seat)
    luck = draws + gifts + (result - last)
    return ReviewedPlayer(name, expectation, luck, loss, result, gifts, points)
