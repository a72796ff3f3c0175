"""Games played as people might play them."""

import limitx


def played_by(player, name, seed):
    """`player` is an opponent's name, or a function of the game and the draw. It has every seat."""
    game = limitx.new(name)
    while not game.finished:
        draw = game.random_draw(seed)
        move = (
            player(game, draw)
            if callable(player)
            else limitx.opponent_move(game, draw, player, seed)
        )
        game = game.play(draw, move)
    return game
