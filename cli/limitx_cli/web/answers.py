"""Hints as JSON, with every value written out for the page."""

import limitx
from limitx._render.values import Unit, rough_chance, unit_of_aim
from limitx_cli.families.page import Json
from limitx_cli.families.registry import family_of
from limitx_cli.playing.search import Search

_EXPLAINED_MOVES = 3


def advice(game: limitx.Game, draw: str, search: Search) -> Json:
    """The moves for a draw, best first; with no draw, what the position is worth to each seat."""
    if not draw:
        return {**_standings(game, search), "moves": []}
    hint = limitx.hint(game, draw, **search.keywords())
    best = hint.moves[0]
    moves = [
        {
            "move": entry.move,
            "loss": entry.loss,
            "text": hint._unit(entry).value(entry.value),
            "verdict": hint._gap_texts[entry.move] if rank else "best",
            "effects": game.explain(draw, entry.move) if rank < _EXPLAINED_MOVES else [],
        }
        for rank, entry in enumerate(hint.moves)
    ]
    values = [hint._value_text if seat == game.mover else "" for seat in range(game.seats)]
    if drawn := family_of(game).page().with_rivals_to_play(game, draw):
        values = _standings(drawn, search)["values"]
    return {"values": values, "foresight": _foresight(best, hint._unit(best)), "moves": moves}


def _standings(game: limitx.Game, search: Search) -> Json:
    evaluation = limitx.evaluate(game, **search.keywords())
    unit = unit_of_aim(evaluation.aim).within(*evaluation.margins)
    in_badges = family_of(game).has_rival_boards(game)  # which are narrow
    written = rough_chance if in_badges else unit.value
    return {
        "values": list(map(written, evaluation.values)),
        "foresight": _foresight(evaluation, unit),
    }


def _foresight(result: limitx.RankedMove | limitx.Evaluation, unit: Unit) -> str:
    """How the value was found, in a player's words."""
    if result.exact:
        return "exact to the end"
    if unit.margin:
        return f"\u00b1{unit.margin_text()}%, from {result._method}"
    return "at a glance" if result.depth == 1 else f"looks {result.depth} moves ahead"
