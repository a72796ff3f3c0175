"""Puzzles from a seed: positions of plausible play where one idea is best, and another tempts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Unpack

from limitx._analysis.habits import habit_of, habits_of
from limitx._analysis.why.explain import explain_moves
from limitx._base.errors import OptionError, quoted, whole_number
from limitx._coach.verdicts import verdict_on
from limitx._model.game import Game
from limitx._model.gamefile import new
from limitx._model.options import MAX_SEED, Resources, SearchOptions, search_options, spelt_out
from limitx._model.spelling import folded
from limitx._search.hints import Hint, rank_moves
from limitx._search.loading import engine_for
from limitx._search.mentor import mentor_of
from limitx._search.opponents import counted_move, move_of

DIFFICULTIES = 5

# How far the nearest wrong move is behind at each difficulty, at least, in times the noise.
_GAPS = (12, 7.5, 5, 3.3, 2.3)
_MOST_ANSWERS = 3
_FIRST_TURN = 4  # of each seat; before that, all games look alike
_PLAYERS = ("level:5", "level:6", "level:7")
_THEMED_GAMES, _PATIENT_GAMES = 2, 40  # after so many, any theme will do, then any difficulty
_MOST_GAMES = 400


@dataclass(frozen=True)
class Puzzle:
    """A position, a draw and the moves that count as right."""

    hint: Hint  # of the default search, which has confirmed the answers
    tempting: str  # a move that is wrong

    @property
    def position(self) -> Game:
        return self.hint.game

    @property
    def draw(self) -> str:
        return self.hint.draw

    @property
    def answers(self) -> tuple[str, ...]:
        return _answers(self.hint)

    @property
    def theme(self) -> str:
        return habit_of(self.position, self.draw, self.tempting, self.hint.best).theme

    @property
    def difficulty(self) -> int:
        """From 1 to 5."""
        return _difficulty(self.hint) or DIFFICULTIES

    def reason(self, move: str | None = None) -> str:
        """Why the best move is better than `move`, or than the tempting one."""
        wrong = self.tempting if move is None or move in self.answers else move
        entries = [entry for entry in self.hint.moves if entry.move in (self.hint.best, wrong)]
        return explain_moves(self.hint, entries, SearchOptions()).summary

    def to_dict(self) -> dict[str, Any]:
        """What `limitx puzzles` prints."""
        return {
            "position": self.position.to_dict(),
            "draw": self.draw,
            "answers": list(self.answers),
            "theme": self.theme,
            "tempting": self.tempting,
            "difficulty": self.difficulty,
        }


@spelt_out
def puzzles(
    game: str | Game,
    count: int = 1,
    *,
    seed: int = 0,
    first: int = 0,
    difficulty: int | None = None,
    theme: str | None = None,
    lesson: int | None = None,
    **resources: Unpack[Resources],
) -> Iterator[Puzzle]:
    """So many, from the `first` on. Each depends on the seed, its number and the choices alone.

    `game` is a name, or a game whose rules and seats they are to have. `difficulty` is from 1 to 5.
    With `lesson`, the number of a rule of thumb from 1, those rules find the answer, and miss it
    without that one.
    """
    options = search_options(**resources)
    start = (
        new(game)
        if isinstance(game, str)
        else new(game.name, game._own_board().seats, rules=game.rules)
    )
    seed, first = whole_number("seed", seed, 0, MAX_SEED), whole_number("first", first, 0, 10**15)
    numbers = range(first, first + whole_number("count", count, 1, 10**9))
    rules = len(mentor_of(start).rules_of_thumb(start))
    wish = _Wish(
        None if difficulty is None else whole_number("difficulty", difficulty, 1, DIFFICULTIES),
        None if theme is None else _theme(start, theme),
        None if lesson is None else whole_number("lesson", lesson, 1, rules) - 1,
    )
    return (wish.find(start, Random(f"puzzle/{seed}/{number}"), options) for number in numbers)


def next_rating(rating: float, solved: bool) -> float:
    """A solver's, which starts at 1. Its whole part is the difficulty of which they solve about two
    in three.
    """
    return min(max(round(rating + (0.34 if solved else -0.67), 2), 1), DIFFICULTIES + 0.9)


@dataclass(frozen=True)
class _Wish:
    difficulty: int | None
    theme: str | None
    rule: int | None

    def find(self, start: Game, rng: Random, options: SearchOptions) -> Puzzle:
        # Left alone, one theme would make up most puzzles.
        themed = (
            self
            if self.theme or self.rule is not None
            else replace(self, theme=rng.choice(_themes(start)))
        )
        for games in range(_MOST_GAMES):
            wish = (
                themed
                if games < _THEMED_GAMES
                else self
                if games < _PATIENT_GAMES
                else replace(self, difficulty=None)
            )
            turns = list(_plausible_turns(start, rng, options))[_FIRST_TURN * start.seats :]
            for game, draw in rng.sample(turns, len(turns)):
                # Each search is to confirm what the one before has found.
                for depth in 1, 2, None:
                    puzzle = wish._puzzle(rank_moves(game, draw, options.with_effort(depth)))
                    if puzzle is None:
                        break
                else:
                    assert puzzle
                    return puzzle
        raise OptionError(f"{_MOST_GAMES} games of {start.name} held no such puzzle")

    def _puzzle(self, hint: Hint) -> Puzzle | None:
        game, answers, difficulty = hint.game, _answers(hint), _difficulty(hint)
        mentor = mentor_of(game)
        if (
            not difficulty
            or self.difficulty not in (None, difficulty)
            or len(answers) > _MOST_ANSWERS
            or not mentor.is_telling(hint.value)
        ):
            return None
        counts = mentor.counts(game, hint.draw)
        if self.rule is None:
            lures = dict(zip(counts, mentor.lures(game, hint.draw, list(counts)), strict=True))
            picks = [
                max(lures, key=lambda move: (lures[move], move in answers)),
                counted_move(counts),
            ]
        else:
            picks = [counted_move(counts, without=self.rule)] * (counted_move(counts) in answers)
        found = (Puzzle(hint, move) for move in picks if move not in answers)
        return next((each for each in found if self.theme in (None, each.theme)), None)


def _plausible_turns(game: Game, rng: Random, options: SearchOptions) -> Iterator[tuple[Game, str]]:
    player, seed = rng.choice(_PLAYERS), rng.getrandbits(64)
    while not game.finished:
        draw = game.random_draw(seed)
        yield game, draw
        game = game.play(draw, move_of(player, game, draw, rng, options))


def _answers(hint: Hint) -> tuple[str, ...]:
    return tuple(entry.move for entry in hint.moves if verdict_on(hint, entry).is_right)


def _difficulty(hint: Hint) -> int | None:
    """None unless the answers stand clear of all other moves."""
    wrong = hint.moves[len(_answers(hint)) :]
    noise = engine_for(hint.game._rules, None).noise
    return next(
        (level for level, gap in enumerate(_GAPS, 1) if wrong and wrong[0].loss >= gap * noise),
        None,
    )


def _themes(game: Game) -> list[str]:
    return list(dict.fromkeys(habit.theme for habit in habits_of(game._rules).values()))


def _theme(game: Game, written: str) -> str:
    themes = _themes(game)
    for theme in themes:
        if folded(theme) == folded(str(written)):
            return theme
    raise OptionError(f"there is no theme {quoted(written)}; the themes are {', '.join(themes)}")
