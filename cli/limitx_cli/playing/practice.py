"""The engine as an opponent, for `limitx play` and `limitx serve` alike."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

import limitx
from limitx_cli.families.registry import family_of

# Fixed, so that the engine's board need not be saved: the tiles drawn always rebuild it.
_DEPTH = 2

RANDOM_SEEDS = 10**6  # few enough to tell a friend


def begun_now(game: limitx.Game) -> limitx.Game:
    return game._with_extras({"started": datetime.now().astimezone().isoformat(timespec="seconds")})


def seed_of(game: limitx.Game) -> int | None:
    """None unless it is a practice game."""
    return int(practice["seed"]) if (practice := game.practice) else None


def opponent_of(game: limitx.Game) -> str | None:
    """None for the engine at its best, which at a table plays to win."""
    opponent = (game.practice or {}).get("opponent")
    return None if opponent in (None, "engine") else limitx.read_opponent(opponent)


def opponent_name(game: limitx.Game) -> str:
    opponent = opponent_of(game)
    return opponent.replace(":", " ").capitalize() if opponent else "The engine"


def let_engine_move(game: limitx.Game, seed: int, seat: int = 0) -> limitx.Game:
    """The game once it is the turn of the player at `seat` again, or over."""
    return [game, *engine_turns(game, seed, seat)][-1]


def engine_turns(game: limitx.Game, seed: int, seat: int = 0) -> Iterator[limitx.Game]:
    """The game after each of those moves. At a table the player places first, so cannot copy."""
    while not game.finished and not family_of(game).is_turn_of(game, seat):
        game = _engine_turn(game, game.random_draw(seed), opponent_of(game), seed)
        yield game


def rival_board(game: limitx.Game) -> limitx.Game | None:
    """What the engine made of the same draws, in a game of one board."""
    if game.seats > 1:
        return None
    rival, opponent = game._own_board().start._with_extras({"help": None}), opponent_of(game)
    for turn in game.history:
        rival = _engine_turn(rival, turn.draw, opponent, seed_of(game) or 0)
    return rival


def take_back(game: limitx.Game, *, practice: bool, seat: int = 0) -> tuple[limitx.Game, str]:
    """The game before the player's last move, and the draw that is then in hand again."""
    family, earlier = family_of(game), game.undo()
    while practice and not (family.is_turn_of(earlier, seat) and not earlier.pending):
        earlier = earlier.undo()
    if practice:
        earlier = earlier.with_first_choice(
            taken_back(
                family.shown_to(game, seat + 1)._own_board(),
                family.shown_to(earlier, seat + 1)._own_board(),
            )[1]
        )
    return earlier, earlier.pending or game.history[len(earlier.history)].draw


def taken_back(game: limitx.Game, earlier: limitx.Game) -> tuple[str, str, int | None]:
    """The first draw and move that `earlier` lacks; and its seat, if that is one at a table."""
    changes = family_of(game).changes(earlier, game)
    seat, before, after = changes[0] if len(changes) == 1 else (None, earlier, game)
    return *after.history[len(before.history)], seat


@lru_cache(maxsize=1024)
def _engine_turn(game: limitx.Game, draw: str, opponent: str | None, seed: int) -> limitx.Game:
    if opponent:
        return game.play(draw, limitx.opponent_move(game, draw, opponent, seed))
    return game.play(draw, family_of(game).engine_move(game, draw, _DEPTH))
