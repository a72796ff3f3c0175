"""Why one move is better than another, as JSON: a sentence, figures and lines to draw."""

from collections import Counter
from typing import Any

import limitx
from limitx._render.values import rough_chance
from limitx_cli.playing import reasons
from limitx_cli.web.descriptions import Json, describe


def explanation(game: limitx.Game, draw: str, moves: list[str], **search: Any) -> Json:
    """Of two moves, the better first. One alone is compared with the best of the others."""
    hint = limitx.hint(game, draw, **search)
    why = limitx.why(hint, moves or [hint.best], threads=search.get("threads"))
    entries = [entry for entry in hint.moves if entry.move in why.moves]
    return {
        "summary": why.summary,
        "moves": list(why.moves),
        "reasons": [(text, worth) for worth, text in reasons.gap_rows(why, entries[-1].move)],
        "choices": [entry.move for entry in hint.moves],
        "values": reasons.value_rows(hint, entries),
        "sections": list(reasons.sections(why, entries).items()),
        "source": f"The figures come {reasons.source(why)}.",
        "boards": [_board(why, move) for move in why.moves] if game.family == "tiles" else [],
    }


def _board(why: limitx.Why, move: str) -> Json:
    """The position after `move`, and its live lines, each with the cell that bears its chance."""
    after = why.hint.game._own_board().play(why.hint.draw, move)
    assert isinstance(after, limitx.TileGame)
    yard = after.score().scrapyard_standing
    filled, labels = after.board, Counter[str]()
    chances = []
    for line in why.moves[move]["lines"]:
        if line["scrapyard"] and yard and yard.state != "open":
            continue
        empty = [cell for cell in line["cells"] if cell not in filled]
        cell = min(empty, key=labels.__getitem__)
        labels[cell] += 1
        chances.append(line | {"empty": empty, "at": cell, "text": rough_chance(line["chance"])})
    return {"position": describe(after, None), "chances": chances}
