"""Why one move is better than another: a sentence, figures and boards to draw."""

from typing import TypedDict

import limitx
from limitx_cli.families.page import ExplainedBoard
from limitx_cli.families.registry import family_of
from limitx_cli.playing import reasons
from limitx_cli.web.questions import Question


class Explanation(TypedDict):
    summary: str
    moves: list[str]  # the two, the better first
    choices: list[str]  # all
    values: list[list[str]]
    reasons: list[tuple[str, str]]
    sections: list[tuple[str, list[list[str]]]]
    source: str
    boards: list[ExplainedBoard]


def explanation(question: Question) -> Explanation:
    """Of "move" and "other". One alone is compared with the best of the rest."""
    game, query, search = question.game, question.query, question.search
    game = game._own_board() if "tutor" in query else game
    hint = limitx.hint(game, query.get("draw", ""), **search.keywords())
    moves = [query[key] for key in ("move", "other") if key in query]
    why = limitx.why(hint, moves or [hint.best], threads=search.threads)
    entries = [entry for entry in hint.moves if entry.move in why.moves]
    return {
        "summary": why.summary,
        "moves": list(why.moves),
        "choices": [entry.move for entry in hint.moves],
        "values": reasons.value_rows(hint, entries),
        "reasons": [(text, worth) for worth, text in reasons.gap_rows(why, entries[-1].move)],
        "sections": list(reasons.sections(why, entries).items()),
        "source": f"The figures come {reasons.source(why)}.",
        "boards": family_of(game).page().explained_boards(why),
    }
