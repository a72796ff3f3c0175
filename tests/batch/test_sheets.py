import json

import pytest

import limitx
from batches import answers_in, write_lines

GAME = limitx.from_dict({"game": "easy", "board": {"A1": "1-2-3", "C3": "9-7-8"}})
SHEETS = [
    "id,game,draw,A1,B1,C3\n7,easy,5-6-4,1-2-3,,9-7-8",
    "My positions\n\nID;Game;Draw;a1;c3;;\r\n;;;;;;\r\n7;Take It Easy!;05/06/2004;123.0;9 7 8;;",
    'sep=,\ndraw,id,game,board\n564,7,easy,"A1=1-2-3;\nC3: 9,7,8"',
    "id\tgame\tdraw\tmoves\n7\teasy\t5-6-4\t1-2-3 A1; 9-7-8 C3",
    'id, draw, position, comment\n7, 5-6-4, "{}", 1-2-3'.format(
        json.dumps(GAME.to_dict()).replace('"', '""')
    ),
]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", SHEETS)
def test_a_sheet_gives_the_answer_of_its_position(tmp_path, text, encoding):
    (tmp_path / "sheet").write_text(text, encoding, newline="")
    hint = limitx.hint(GAME, "5-6-4", depth=1)
    assert limitx.batch(tmp_path / "sheet", depth=1).to_rows() == [
        {"id": "7", "best": hint.best, "value": hint.value, "exact": False, "error": ""}
    ]


def test_a_bad_row_fails_alone_and_names_its_cause(cli, tmp_path):
    rows = {
        "levelx,1,1,3,4,": "put quotes around",
        'levelx,"1,1,3,4",,': None,
        "easy": "ends before",
        "easy,564,A1 123,": "write it as in A1=1-2-3",
        "easy,564,A1=123 A1=978,": "given twice",
        "easy,564,,A1=123": "unknown column 'bord'; the nearest known one is 'board'",
        "easy,NA,,": None,
        ",,,12": "unknown column",
        'easy,"564,,': "never closed",
    }
    path = write_lines(tmp_path / "sheet.csv", ["game,draw,board,bord", *rows])
    status, out, _ = cli("batch", path, "--depth", 1)
    assert status == 1
    for line, (cause, answer) in enumerate(zip(rows.values(), answers_in(out), strict=True), 2):
        assert (cause in answer["error"] and answer["line"] == line) if cause else answer["value"]


def answers_to(cli, tmp_path, lines):
    answers = answers_in(cli("batch", write_lines(tmp_path / "in.csv", lines), "--depth", 1).out)
    return [each.get("error") or (each["id"], each["value"]) for each in answers]


@pytest.mark.parametrize("rows", [3, 300])
@pytest.mark.parametrize("draw", ["1-2-3", ""])
@pytest.mark.parametrize("later", [[], ['"d",1-2-3', "e,1-2-3"]])
def test_a_stray_quote_costs_its_own_row_alone(cli, tmp_path, rows, draw, later):
    good = [f"easy,r{number},{draw}" for number in range(rows)] + [f"easy,{row}" for row in later]
    stray, *others = answers_to(cli, tmp_path, ["game,id,draw", 'easy,"a,1-2-3', *good])
    assert "never closed" in stray
    assert others == answers_to(cli, tmp_path, ["game,id,draw", *good])


def test_rows_are_read_under_the_heading_above_them(cli, tmp_path):
    first, second = ["id,draw,A1,B2", "1,1-2-3,9-7-8,"], ["\ufeffB2;A1;draw;id", "9-7-8;;1-2-3;2"]
    apart = answers_to(cli, tmp_path, first) + answers_to(cli, tmp_path, second)
    assert answers_to(cli, tmp_path, first + second) == apart and apart[0][1] != apart[1][1]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["id,draw,A1,", "1,1-2-3,9-7-8,4-2-3"], "column 4 holds '4-2-3', but has no heading"),
        (["draw,position,moves", '123,"{""moves"":[]}",9-7-8 A1'], "both give 'moves'"),
        (["draw,position,bord", "123,{},A1=978"], "unknown column 'bord'"),
        (["id,draw,A1,A2", "1,1-2-3,9-7-8"], "ends before the column 'A2'"),
        (["1,1-2-3", "id,draw"], "stands above the heading"),
        (["draw,id", ",total"], "neither a draw nor a position"),
    ],
)
def test_no_field_is_dropped_in_silence(cli, tmp_path, lines, cause):
    (error,) = answers_to(cli, tmp_path, lines)
    assert cause in error


def test_row_numbers_and_labels_are_passed_over(cli, tmp_path):
    plain = answers_to(cli, tmp_path, ["id,draw", "a,1-2-3"])
    assert answers_to(cli, tmp_path, [",id,draw,_A1,Comment", "0,a,1-2-3,9-7-8,x"]) == plain


def test_a_sheet_resumes(cli, tmp_path):
    rows = ["game,draw", "easy,123", "easy,978"]
    command = ["batch", tmp_path / "in.csv", "--depth", 1, "--out", tmp_path / "out.csv"]
    for count in 2, 3:
        write_lines(command[1], rows[:count])
        finished = cli(*command)
    assert "2 answers" in finished.err and "1 of them" in finished.err


def test_a_request_may_have_its_own_limits(cli, tmp_path):
    limits = [{}, {"depth": 2}, {"exact": False}, {"exact": True}, {"depth": 2, "time": 1}]
    limits += [{"depth": 0}, {"time": -1}, {"exact": "no"}, {"time": "19:30"}]
    lines = [json.dumps(GAME.to_dict() | {"draw": "564"} | each) for each in limits]
    answers = answers_in(cli("batch", write_lines(tmp_path / "in", lines), "--depth", 1).out)
    found = [each.get("error") or each["moves"][0]["depth"] for each in answers]
    assert found[:3] == [1, 2, 1]
    causes = ["in reach", "only one of", "depth must", "time must", "true or false", "time must"]
    assert all(cause in error for cause, error in zip(causes, found[3:], strict=True))
    sheet = write_lines(
        tmp_path / "in", ["game;draw;depth;time", "easy;564;2.0;", "easy;564;;1,0E-02"]
    )
    deep, timed = answers_in(cli("batch", sheet, "--exact").out)
    assert deep["moves"][0]["depth"] == 2 and timed["best"]
