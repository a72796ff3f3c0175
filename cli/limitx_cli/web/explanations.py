"""Why one move is better than another, as JSON: a sentence, figures and boards to draw."""

import limitx
from limitx_cli.families.page import Json
from limitx_cli.families.registry import family_of
from limitx_cli.playing import reasons
from limitx_cli.playing.search import Search


def explanation(game: limitx.Game, draw: str, moves: list[str], search: Search) -> Json:
    """Of two moves, the better first. One alone is compared with the best of the others."""
    hint = limitx.hint(game, draw, **search.keywords())
    why = limitx.why(hint, moves or [hint.best], threads=search.threads)
    entries = [entry for entry in hint.moves if entry.move in why.moves]
    return {
        "summary": why.summary,
        "moves": list(why.moves),
        "reasons": [(text, worth) for worth, text in reasons.gap_rows(why, entries[-1].move)],
        "choices": [entry.move for entry in hint.moves],
        "values": reasons.value_rows(hint, entries),
        "sections": list(reasons.sections(why, entries).items()),
        "source": f"The figures come {reasons.source(why)}.",
        "boards": family_of(game).page().explained_boards(why),
    }
