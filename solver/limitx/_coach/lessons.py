"""The rules of thumb of a game."""

from limitx._model.game import Game
from limitx._model.gamefile import new
from limitx._search.mentor import RuleOfThumb, mentor_of


def rules_of_thumb(game: str | Game) -> tuple[RuleOfThumb, ...]:
    """Count each move by all of them, and take the highest, as the player "thumb" does."""
    own = (new(game) if isinstance(game, str) else game)._own_board()
    return mentor_of(own).rules_of_thumb(own)
