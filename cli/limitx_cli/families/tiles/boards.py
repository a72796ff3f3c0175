"""The one board that matters in any tile game, alone or at a table."""

import limitx


def own_board(game: limitx.Game) -> limitx.TileGame:
    """The mover's."""
    board = game._own_board()
    assert isinstance(board, limitx.TileGame)
    return board
