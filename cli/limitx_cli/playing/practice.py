"""The engine as an opponent, for `limitx play` and `limitx serve` alike."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import TypeVar

import limitx

_Game = TypeVar("_Game", bound=limitx.Game)

# Fixed, so that the engine's board need not be saved: the tiles drawn always rebuild it.
_DEPTH = 2


def begun_now(game: limitx.Game) -> limitx.Game:
    return game._with_extras({"started": datetime.now().astimezone().isoformat(timespec="seconds")})


def seed_of(game: limitx.Game) -> int | None:
    """None unless it is a practice game."""
    return int(practice["seed"]) if (practice := game.practice) else None


def let_engine_move(game: limitx.Game, seed: int, seat: int = 0) -> limitx.Game:
    """The game once it is the turn of the player at `seat` again, or over."""
    return [game, *engine_turns(game, seed, seat)][-1]


def engine_turns(game: limitx.Game, seed: int, seat: int = 0) -> Iterator[limitx.Game]:
    """The game after each of those moves. At a table the player places first, so cannot copy."""
    while not game.finished and not _is_players_turn(game, seat):
        game = _engine_turn(game, game.random_draw(seed))
        yield game


def rival_board(game: limitx.Game) -> limitx.Game | None:
    """What the engine made of the same draws, in a game of one board."""
    if game.seats > 1:
        return None
    rival = game.start
    for turn in game.history:
        rival = _engine_turn(rival, turn.draw)
    return rival


def take_back(game: limitx.Game, *, practice: bool, seat: int = 0) -> tuple[limitx.Game, str]:
    """The game before the player's last move, and the draw that is then in hand again."""
    earlier = game.undo()
    while practice and not (_is_players_turn(earlier, seat) and not earlier.pending):
        earlier = earlier.undo()
    return earlier, earlier.pending or game.history[len(earlier.history)].draw


def taken_back(game: limitx.Game, earlier: limitx.Game) -> tuple[str, str, int | None]:
    """The first draw and move that `earlier` lacks; and its seat, if that is one at a table."""
    if isinstance(game, limitx.TableGame) and isinstance(earlier, limitx.TableGame):
        boards = enumerate(zip(game.boards, earlier.boards, strict=True))
        changed = [(*taken_back(new, old)[:2], seat) for seat, (new, old) in boards if new != old]
        if len(changed) == 1:
            return changed[0]
    return *game.history[len(earlier.history)], None


def next_turn(game: limitx.Game, further: limitx.Game) -> tuple[str, str] | None:
    """The mover's draw and move that lead on towards `further`, if `game` is on the way there."""
    if isinstance(game, limitx.TableGame) and isinstance(further, limitx.TableGame):
        pairs = list(zip(game.boards, further.boards, strict=False))
        on_the_way = all(_is_on_the_way(*pair) for pair in pairs)
        return next_turn(*pairs[game.mover]) if on_the_way else None
    later = further.history[len(game.history) :]
    return later[0] if later and _is_on_the_way(game, further) else None


def last_turns(game: _Game, count: int) -> list[tuple[_Game, limitx.Turn]]:
    """Up to `count` of the latest turns, oldest first, each with the game before it."""
    turns = []
    for turn in game.history[::-1][:count]:
        game = game.undo()
        turns.append((game, turn))
    return turns[::-1]


def _is_on_the_way(game: limitx.Game, further: limitx.Game) -> bool:
    return game.history == further.history[: len(game.history)]


def _is_players_turn(game: limitx.Game, seat: int) -> bool:
    if game.family == "tiles":
        return not game.pending or seat in game.waiting
    return game.mover == seat


@lru_cache(maxsize=1024)
def _engine_turn(game: limitx.Game, draw: str) -> limitx.Game:
    if game.pending and len(game.history) == 1:
        return game.play(draw, _opening(game, draw))
    return game.play(draw, limitx.hint(game, draw, depth=_DEPTH, threads=1).best)


def _opening(table: limitx.Game, draw: str) -> str:
    """Each further engine takes the next best kind of cell, or they would all build one board."""
    hint = limitx.hint(table, draw, aim="score", depth=_DEPTH, threads=1)
    kinds = list({round(entry.value, 2): entry.move for entry in hint.moves}.values())
    engines_before = max(0, table.seats - len(table.waiting) - 1)
    return kinds[engines_before % len(kinds)]
