"""Aims and seats on their way through the library and the commands."""

import json
import pickle
import re

import pytest

import limitx
from batches import write_lines
from positions import rows, table_near_end

ENDINGS = rows("aims.jsonl")


def game_of(row):
    return {key: row[key] for key in row.keys() - {"draw", "aim", "values"}}


def values_in(answer):
    return {move["move"]: move["value"] for move in answer["moves"]}


@pytest.mark.parametrize("row", ENDINGS, ids=range(len(ENDINGS)))
def test_known_endings_are_reproduced(cli, tmp_path, row):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(game_of(row)))
    answer = cli("hint", path, row["draw"], "--aim", row["aim"], "--json").json
    assert (answer["aim"], answer["exact"]) == (row["aim"], True)
    assert values_in(answer) == pytest.approx(row["values"], abs=1e-9)
    game = limitx.load(path)
    assert values_in(limitx.hint(game, row["draw"], aim=row["aim"]).to_dict()) == values_in(answer)
    for_the_mean = limitx.hint(game, row["draw"], aim="score")
    assert for_the_mean.best != answer["best"]
    means = {move["move"]: move["expected"] for move in answer["moves"]}
    assert means == pytest.approx({entry.move: entry.value for entry in for_the_mean.moves})


def test_a_request_brings_its_own_aim(cli, tmp_path):
    lines = (json.dumps({key: row[key] for key in row.keys() - {"values"}}) for row in ENDINGS)
    done = cli("batch", write_lines(tmp_path / "requests", lines), "--aim", "score", "--threads", 1)
    for line, row in zip(done.out.splitlines(), ENDINGS, strict=True):
        assert values_in(json.loads(line)) == pytest.approx(row["values"], abs=1e-9)


def test_a_batch_gives_its_aim_and_player_to_requests_without():
    table, draw = table_near_end("easy", 3, 3)
    request = table.to_dict() | {"draw": draw}
    requests = [request, (table, draw), request | {"Player": 3}, request | {"player": "Pink"}]
    done = limitx.batch(requests, aim="score", player="Blue", threads=1)
    blue, green = (limitx.hint(board, draw).value for board in table.boards[1:])
    assert done.values[:3].tolist() == [blue, blue, green] != [blue] * 3
    assert "no player 'Pink'" in done.errors[3]


def test_beside_one_board_a_requests_player_is_its_name():
    done = limitx.batch([{"game": "easy", "draw": "123", "player": "Red"}], depth=1, threads=1)
    assert not done.errors


def test_a_batch_is_not_resumed_with_another_aim(cli, tmp_path):
    source, out = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text('{"game": "easy", "draw": "123"}\n')
    assert cli("batch", source, "--out", out, "--depth", 1).status == 0
    assert "aim" in cli("batch", source, "--out", out, "--depth", 1, "--aim", 150).err


@pytest.mark.parametrize("aim", ["score", 160])
def test_only_the_win_depends_on_other_boards(aim):
    table, draw = table_near_end("easy", 3, 4)
    table = table.play(draw, table.moves(draw)[0])
    hint = limitx.hint(table, draw, aim=aim, player="green")
    assert hint.moves == limitx.hint(table.boards[2], draw, aim=aim).moves
    values = limitx.evaluate(table, aim=aim).values
    assert values[::2] == (limitx.evaluate(table.boards[0], aim=aim).value, hint.value)


def test_a_hint_keeps_its_seat_and_aim():
    table, draw = table_near_end("easy", 3, 3)
    hint = pickle.loads(pickle.dumps(limitx.hint(table, draw, player=2)))
    assert (hint.aim, hint.to_dict()["player"]) == ("win", 2)
    assert hint.game.play(draw, hint.best).waiting == (0, 2)
    assert table.to_svg(hint) == hint.game.to_svg(hint)
    assert re.search("Blue, .*% to win", table.to_svg(hint))


def test_the_default_aims_add_no_keys():
    for name, draw in ("easy", "123"), ("levelx", "1134"):
        answer = limitx.hint(limitx.new(name), draw, depth=1).to_dict()
        assert not {"aim", "player", "expected"} & {*answer, *answer["moves"][0]}


@pytest.mark.parametrize(
    ("name", "aim", "message"),
    [
        ("levelx", "score", "Level X is always played to win"),
        ("levelx", 60, "Level X is always played to win"),
        ("easy", "win", "no rival"),
        *(("easy", aim, "score, win or a number") for aim in (0, -5, 1.5, True, "", "mean", 10**5)),
    ],
)
def test_an_aim_that_does_not_fit_is_refused(name, aim, message):
    game = limitx.new(name)
    for ask in limitx.evaluate, limitx.review, limitx.simulate:
        with pytest.raises(limitx.OptionError, match=message):
            ask(game, aim=aim)
