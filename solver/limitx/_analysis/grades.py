"""A player's level, on the scale of the opponents, and the habits that set them apart.

Only first choices made without a hint count. A level is the one whose player would have lost as
much in as many moves of each stage.
"""

from collections.abc import Iterator, Sequence
from math import comb, fsum, sqrt
from typing import Any, NamedTuple

from limitx._analysis.habits import habit_of
from limitx._analysis.review_record import ReviewedMove, ReviewRecord
from limitx._model.game import DealtGame
from limitx._model.registry import family_of
from limitx._search.loading import engine_for
from limitx._search.mentor import Ladder, mentor_of
from limitx._simulation.intervals import student_95

STAGES = ("early", "middle", "late")  # the thirds of a game

# A habit is reported if chance would show it so often this rarely. One game can show little.
_RARELY, _RARELY_IN_ONE_GAME = 0.003, 0.02
# The ladder's shares are measured, and people are not its players.
_LEEWAY, _LEAST_SHARE = 1.15, 0.02
_MOST_TRIALS = 1000  # more mistakes are scaled down to these, which keeps the sums within floats


class Slip(NamedTuple):
    number: int  # of the move
    move: str  # the first choice
    habit: str
    loss: float  # in points, or in Level X as a share of the win


class Marks(NamedTuple):
    """One player's graded moves in one game. The first two are by stage."""

    moves: list[int]
    losses: list[float]  # in the units of the ladder
    slips: list[Slip]


def stage_of(review: ReviewRecord, move: ReviewedMove) -> int:
    """In a game of no fixed length, it is of the turns that are recorded."""
    board = move.hint.game._own_board()
    part = (
        board._part_played
        if isinstance(board, DealtGame)
        else (move.number - 1) / len(review.game.history)
    )
    return int(len(STAGES) * part)


def marks_of(review: ReviewRecord, seat: int) -> Marks:
    marks, game = Marks([0] * len(STAGES), [0.0] * len(STAGES), []), review.game
    if not family_of(game._rules).mentor():
        return marks
    mentor, noise, aid = mentor_of(game), engine_for(game._rules, None).noise, game._help
    for move in review.moves:
        hint, best = move.hint, move.hint.moves[0]
        first = aid.first.get(move.number, move.move) if seat == _practising(review) else move.move
        chosen = next((entry for entry in hint.moves if entry.move == first), None)
        if (
            move.seat != seat
            or move.number in aid.hinted
            or chosen is None
            or not mentor.is_telling(best.value)
        ):
            continue
        # Chances at a table depend on the rivals, so there a move is graded by its points.
        high, low = (
            entry.value if entry.expected is None else entry.expected for entry in (best, chosen)
        )
        marks.moves[stage_of(review, move)] += 1
        marks.losses[stage_of(review, move)] += max(mentor.gap(high, low), 0)
        if high - low > noise and (
            move._is_vouched or chosen != move.played or chosen.expected is not None
        ):
            habit = habit_of(hint.game, hint.draw, first, best.move)
            marks.slips.append(Slip(move.number, first, habit.name, high - low))
    return marks


def _practising(review: ReviewRecord) -> int:
    return int((review.game.practice or {}).get("player", 1)) - 1


def level_of(
    games: Sequence[tuple[Ladder, Marks]], stage: int | None = None
) -> dict[str, Any] | None:
    """The "mean" and "ci95" of a level from 0 to 8, and how many "games" and "moves" it rests on.

    One game gives no interval, and no graded move no level.
    """
    stages = range(len(STAGES)) if stage is None else [stage]
    graded = [(ladder, marks) for ladder, marks in games if any(marks.moves[s] for s in stages)]
    if not graded:
        return None
    lost = [fsum(marks.losses[s] for s in stages) for _, marks in graded]
    usual = [
        [fsum(row[s] * marks.moves[s] for s in stages) for row in ladder.losses]
        for ladder, marks in graded
    ]
    by_level, total = list(map(fsum, zip(*usual, strict=True))), fsum(lost)
    interval, count = None, len(graded)
    if count > 1:
        # Games differ in how many moves they grade, so each is held to its own share of the loss.
        squares = fsum(
            (loss - total * own[0] / by_level[0]) ** 2
            for loss, own in zip(lost, usual, strict=True)
        )
        margin = student_95(count - 1) * sqrt(squares * count / (count - 1))
        interval = [_level(by_level, total + margin), _level(by_level, total - margin)]
    moves = sum(marks.moves[s] for _, marks in graded for s in stages)
    return {"mean": _level(by_level, total), "ci95": interval, "games": count, "moves": moves}


def _level(by_level: list[float], loss: float) -> float:
    """Below the first level, the scale goes on with the step between the first two."""
    above = next((level for level, usual in enumerate(by_level) if usual < loss), None)
    if above is None:
        return float(len(by_level))
    above = max(above, 1)
    step = by_level[above - 1] - by_level[above]
    return max(above + 1 - (loss - by_level[above]) / step, 0.0)


def marked_habits(games: Sequence[tuple[Ladder, Marks]]) -> Iterator[tuple[str, float, float]]:
    """Each habit that shows more than at the player's level, with its share of the mistakes and the
    most that is usual.
    """
    slips = [slip.habit for _, marks in games for slip in marks.slips]
    if not (slips and (level := level_of(games))):
        return
    nearest = {min(max(int(level["mean"]) + step, 1), 8) - 1 for step in (0, 1)}
    ladders = {id(ladder): ladder for ladder, _ in games}.values()
    for habit in dict.fromkeys(slips):
        usual = max(ladder.habits[index].get(habit, 0) for ladder in ladders for index in nearest)
        chance = _tail(slips.count(habit), len(slips), min(_LEEWAY * usual + _LEAST_SHARE, 1))
        if chance < (_RARELY if level["games"] > 1 else _RARELY_IN_ONE_GAME):
            yield habit, slips.count(habit) / len(slips), usual


def _tail(hits: int, trials: int, chance: float) -> float:
    """Of so many hits or more."""
    if trials > _MOST_TRIALS:
        hits, trials = hits * _MOST_TRIALS // trials, _MOST_TRIALS
    return fsum(
        comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(hits, trials + 1)
    )
