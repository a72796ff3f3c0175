"""Level X: the roll with the most moves, an exact ending and whole games."""

import pytest

import limitx
from positions import rows


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_roll_with_the_most_moves(compare, players):
    game = limitx.new("levelx", players=players)
    group = "levelx: a default hint for 1,1,1,1 in the opening"
    compare(group, f"{players} players", lambda: limitx.hint(game, "1,1,1,1"))


def test_an_exact_ending(compare):
    row = rows("levelx-endgames.jsonl")[0]
    game = limitx.from_dict({key: row[key] for key in ("game", "players", "to_move")})
    compare("levelx: an exact value", "four chips left", lambda: limitx.evaluate(game, exact=True))


@pytest.mark.parametrize("player", ["greedy", "engine:1", "engine:2"])
def test_whole_games(compare, player):
    games = 100
    compare(
        "levelx: a whole game of two, one thread",
        player,
        lambda: limitx.simulate("levelx", players=[player] * 2, games=games, threads=1),
        per=games,
    )
