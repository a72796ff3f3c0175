"""The changes that the page makes to a game. Each answers with the position that follows."""

from contextlib import suppress
from typing import NamedTuple

import limitx
from limitx_cli.families.page import Json
from limitx_cli.families.registry import family_of
from limitx_cli.playing import practice
from limitx_cli.playing.entries import read_entry


class Entry(NamedTuple):
    """What the player typed or tapped."""

    text: str  # a draw, a draw and a move, or a move for `held`
    held: str | None  # the draw in hand
    move: str | None  # tapped, so never to be read as a draw

    def read(self, game: limitx.Game) -> tuple[str | None, str | None]:
        """The draw and the move, as far as they are given."""
        if words := tuple(self.text.split()):
            return read_entry(game, words, self.held)
        return (game.check_draw(self.held), self.move) if self.held else (None, None)


def play(game: limitx.Game, entry: Entry, seed: int | None) -> Json:
    draw, move = entry.read(game)
    _check_practice_draw(draw, entry, seed)
    if draw and move:
        _check_own_board(game, seed)
        game, draw = game.play(draw, move), None
    return _next_turn(game, draw, seed)


def undo(game: limitx.Game, player: str | None, seed: int | None) -> Json:
    """At a table the seats place in any order, so `player` says who was the last."""
    if seed is None:
        return _next_turn(*family_of(game).page().take_back(game, player), seed)
    return _next_turn(*practice.take_back(game, practice=True), seed)


def mend(game: limitx.Game, target: str, entry: Entry, hand: str | None, seed: int | None) -> Json:
    """Changes `target`: the number of a move, or the cell of a tile that the game began with.

    Until `entry` has a move, the answer is only "lifted", the position in which to choose one.
    Then it is the whole game, with the draw `hand` still in hand.
    """
    _check_own_board(game, seed)
    page, own = family_of(game).page(), game._own_board()
    if target.isdecimal():
        number = _move_number(own, target)
        before = limitx.from_dict(own.to_dict() | {"moves": own.history[: number - 1]})
        shown = page.while_mending(own, before)
    else:
        shown, before = page.lift(own, target)[0], page.lift(own.start, target)[0]
    draw, move = entry.read(before)
    _check_practice_draw(draw, entry, seed)
    if not (draw and move):
        return {"lifted": _describe(shown, draw and shown.check_draw(draw)) | page.seating(game)}
    game = page.mended(game, target, before, limitx.Turn(draw, move))
    kept = None
    with suppress(limitx.RuleError):  # the mended move may have used that tile, or ended the game
        kept = game.check_draw(hand) if hand else None
    return _next_turn(game, kept, seed)


def set_up(game: limitx.Game, entry: Entry, cell: str | None) -> Json:
    """The position as a start, with no moves. The tile on `cell` swaps with the one in hand."""
    if family_of(game).has_rival_boards(game):
        raise limitx.OptionError("a set-up is of one board; at a table, tap a tile to mend it")
    game, lifted = game._own_board(), None
    page = family_of(game).page()
    if cell is not None:
        game, lifted = page.lift(game, cell)
        entry = entry._replace(move=cell)
    draw, move = entry.read(game)
    if draw and move:
        game, draw = game.play(draw, move), None
    start = limitx.from_dict({"game": game.name, **page.set_up(game), "started": game.started})
    return _next_turn(start, lifted or draw, None)


def _next_turn(game: limitx.Game, draw: str | None, seed: int | None) -> Json:
    rival = None
    if seed is not None:
        game = practice.let_engine_move(game, seed)
        draw = None if game.finished else game.random_draw(seed)
        rival = practice.rival_board(game)
    draw = family_of(game).page().draw_in_hand(game, draw, practising=seed is not None)
    return {
        **_describe(game, draw),
        "rival": rival and _describe(rival, None),
        "seed": None if seed is None else str(seed),  # too long for a number in JavaScript
    }


def _describe(game: limitx.Game, draw: str | None) -> Json:
    return family_of(game).page().describe(game, draw)


def _check_practice_draw(draw: str | None, entry: Entry, seed: int | None) -> None:
    if seed is not None and entry.held and draw != entry.held:
        raise limitx.RuleError(f"in practice the seed makes the draws, and this is {entry.held}")


def _check_own_board(game: limitx.Game, seed: int | None) -> None:
    if seed is not None and family_of(game).own_boards and game.mover > 0:
        raise limitx.RuleError("in practice the engine plays this board")


def _move_number(game: limitx.Game, target: str) -> int:
    numbers = range(1, len(game.history) + 1)
    if target not in map(str, numbers):
        raise limitx.OptionError("the game has no such move")
    return int(target)
