"""A review's two tables as text, for the terminal, the page and the HTML report alike.

Each row is a dictionary from heading to cell. Names are as given, so they need escaping.
"""

from limitx._analysis.review_record import ReviewedMove, ReviewRecord
from limitx._render.values import POINTS, unit_of_aim


def account_rows(review: ReviewRecord) -> list[dict[str, str]]:
    """One for each seat reviewed. "player" and "gifts" come only with several at the table."""
    unit = unit_of_aim(review.aim).within(0, *(move.played.margin for move in review.moves))
    movers = {move.seat for move in review.moves}
    several, in_points = review.game.seats > 1, _has_points(review)
    return [
        {
            **({"player": player.name} if several else {}),
            "expectation": unit.value(player.expectation),
            "luck": unit.signed(player.luck),
            "skill": unit.signed(-player.loss) if seat in movers else "-",
            "result" if review.game.finished else "expected now": unit.value(player.result),
            **({"gifts": unit.signed(player.gifts)} if _has_gifts(review) else {}),
            **({"points": POINTS.signed(-player.points_lost)} if in_points else {}),
        }
        for seat, player in zip(review._seats, review.players, strict=True)
    ]


def account_seats(review: ReviewRecord) -> tuple[int, ...]:
    """The seat of each of `account_rows`."""
    return review._seats


def account_notes(review: ReviewRecord) -> list[str]:
    notes = ["Skill is what was lost against the best moves, so 0 is perfect."] * bool(review.moves)
    if _has_gifts(review):
        notes.append("Gifts are the part of luck that came from the others' mistakes.")
    if any(move._loss_text and not any(move._cost) for move in review.moves):
        notes.append("A loss with no better move beside it is within the noise of the search.")
    if review.aim == "win" and review.game._SIMULTANEOUS:
        notes.append("Expectation and luck take every seat to play on for its best mean.")
    if _has_points(review):
        notes.append("Points are what moves cost once the game was won or lost.")
    return notes


def _has_points(review: ReviewRecord) -> bool:
    return any(player.points_lost for player in review.players)


def _has_gifts(review: ReviewRecord) -> bool:
    return review.aim == "win" and len(review.players) > 1


def move_row(review: ReviewRecord, move: ReviewedMove) -> dict[str, str]:
    unit = move.hint._unit(move.played)
    return {
        "move": str(move.number),
        **({"player": review.game.names[move.seat]} if review.game.seats > 1 else {}),
        "draw": move.draw,
        "luck": unit.signed(move.luck),
        "played": move.move,
        "better": move.best if any(move._cost) else "",
        "loss": move._loss_text,
        unit.heading: unit.value(move.value),
        "search": move.played._method,
    }
