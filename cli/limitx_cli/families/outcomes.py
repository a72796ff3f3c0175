"""The result of a finished game, as the page shows it."""

from typing import TypedDict

import limitx
from limitx._render.colours import SEAT_COLOURS

_PART_NAMES = {"scrapyard": "ScrapYard"}


class Place(TypedDict):
    place: int  # from 1; equal totals share one
    seat: int  # in practice with one board, 1 is the opponent
    name: str
    colour: str
    parts: str  # what the total is made of
    total: int  # of the match, if there is one


class Outcome(TypedDict):
    headline: str
    places: list[Place]
    has_next_round: bool


def outcome_of(game: limitx.Game, rival: tuple[str, limitx.Game] | None = None) -> Outcome:
    """`rival` is the name and the board of one who played the same draws alone."""
    entries = [(name, game, seat) for seat, name in enumerate(game.names)]
    if rival:
        entries = [("You", game, 0), (*rival, 0)]
    totals = [each.score().match_totals[seat] for _, each, seat in entries]
    places = [
        Place(
            place=1 + sum(total > totals[index] for total in totals),
            seat=index,
            name=name,
            colour=SEAT_COLOURS[index],
            parts=_parts(each, seat),
            total=totals[index],
        )
        for index, (name, each, seat) in enumerate(entries)
    ]
    places.sort(key=lambda each: each["place"])
    goes_on = bool(game.match and game.match["round"] < game.match["of"])
    return {"headline": _headline(places, goes_on), "places": places, "has_next_round": goes_on}


def _parts(game: limitx.Game, seat: int) -> str:
    score = game.score()
    parts = score._parts(seat)
    texts = [f"{_PART_NAMES.get(key, key)} {points}" for key, points in parts.items() if points]
    made_of = ", ".join(texts) * (len(parts) > 1)
    if not any(game.carried):
        return made_of
    return f"{game.carried[seat]} before, {score.totals[seat]} now{': ' * bool(made_of)}{made_of}"


def _headline(places: list[Place], goes_on: bool) -> str:
    if len(places) == 1:
        return f"Final score: {places[0]['total']}"
    leaders = [each["name"] for each in places if each["place"] == 1]
    title = "In the lead" if goes_on else "Winner" if len(leaders) == 1 else "A shared win"
    return f"{title}: {', '.join(leaders)}"
