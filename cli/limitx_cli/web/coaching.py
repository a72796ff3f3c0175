"""The coach's answers: a player's own review, the best board, puzzles, drills and lessons."""

from datetime import UTC, datetime
from typing import TypedDict

import limitx
from limitx._analysis.grade_texts import notes_of_one_game
from limitx._coach.drills import slips_in
from limitx._coach.progress import digests_of
from limitx_cli.families.page import Position
from limitx_cli.families.registry import family_of
from limitx_cli.playing.search import TUTOR
from limitx_cli.web.answers import Advice, advice_of
from limitx_cli.web.findings import key_of
from limitx_cli.web.questions import Question
from limitx_cli.web.reviews import Report, report, reviewed

_DRILLS_OF_A_GAME = 3
_BEST_BOARD_SECONDS = 2
_LAST_SECOND = 2**33  # in the year 2242


class Drill(TypedDict):
    key: str
    file: str
    draw: str
    tempting: str


class Grade(TypedDict):
    report: Report
    notes: list[str]
    digest: object  # for the route "progress"
    drills: list[Drill]


class Riddle(TypedDict):
    position: Position
    advice: Advice
    tempting: str
    theme: str
    difficulty: int


class Rating(TypedDict):
    rating: float


class Card(TypedDict):
    card: object
    due: int  # in seconds since 1970


class Lesson(TypedDict):
    name: str
    text: str


def grade(question: Question) -> Grade:
    """Of one "seat", from 0, by its own board. What was not "found" in play gets a short search."""
    game, seat = question.game, question.number("seat", 0)
    own = family_of(game).shown_to(game, seat + 1)._own_board()
    own = own._with_extras({"help": game._help.to_dict()})
    review = reviewed(own, question, TUTOR, seat + 1 if own.seats > 1 else None)
    digest = next(iter(digests_of(review).values()), None)
    notes = [
        note for each in review.grades.values() for note in notes_of_one_game(each, own._rules)
    ]
    drills = [
        Drill(
            key=key_of(move.hint.game, move.draw),
            file=limitx.dumps(move.hint.game._as_start()),
            draw=move.draw,
            tempting=first,
        )
        for move, first in slips_in(review)[:_DRILLS_OF_A_GAME]
    ]
    return {"report": report(review), "notes": notes, "digest": digest, "drills": drills}


def best_board(question: Question) -> Position:
    threads = question.search.threads
    best = limitx.best(question.game, prove=False, time=_BEST_BOARD_SECONDS, threads=threads).game
    return family_of(best).page().describe(best, None)


def puzzle(question: Question) -> Riddle:
    """By "seed" and "number", perhaps of a "difficulty" or for a "lesson"."""
    (found,) = limitx.puzzles(
        question.game,
        seed=question.number("seed", 0),
        first=question.number("number", 0),
        difficulty=question.number("difficulty", 0) or None,
        lesson=question.number("lesson", 0) or None,
        **question.search.resources(),
    )
    return {
        "position": family_of(found.position).page().describe(found.position, found.draw),
        "advice": advice_of(found.hint),
        "tempting": found.tempting,
        "theme": f"theme: {found.theme}",
        "difficulty": found.difficulty,
    }


def rate(question: Question) -> Rating:
    """A solver's "rating", in hundredths, after a puzzle that may have been "solved"."""
    rating = question.number("rating", 100) / 100
    return {"rating": limitx.next_rating(rating, "solved" in question.query)}


def schedule(question: Question) -> Card:
    """A drill's "card" after an answer "now", which may have been "solved"."""
    now = datetime.fromtimestamp(min(question.number("now", 0), _LAST_SECOND), UTC)
    card = limitx.schedule(question.json("card"), "solved" in question.query, now)
    return {"card": card, "due": int(datetime.fromisoformat(card["due"]).timestamp())}


def lessons(question: Question) -> list[Lesson]:
    return [Lesson(name=name, text=text) for name, text in limitx.rules_of_thumb(question.game)]
