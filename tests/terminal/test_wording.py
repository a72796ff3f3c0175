"""Names, sets and tiny values, as the library and the terminal word them."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import limitx
from limitx._render.values import POINTS, SHARES
from limitx_cli.console import output

NEARLY_LOST = [
    {
        "pieces": {"5": "X", "6": 2, "7": "X", "8": 2},
        "chips": {"5": 3, "6": 2, "7": 2, "8": 1, "9": 2, "10": 4},
        "bonuses": [15],
    },
    {
        "pieces": {"5": 1, "6": "X", "8": "X"},
        "chips": {"5": 7, "6": 3, "7": 1, "8": 6, "9": 5, "10": 2},
        "bonuses": [12],
    },
]


def table(*players, **keys):
    return limitx.from_dict({"game": "levelx", "players": list(players), **keys})


def sending_home(name):
    """A 10 sends `name` home."""
    return table({"pieces": {"10": 1}}, {"name": name, "pieces": {"10": "X"}})


@pytest.mark.parametrize("name", ["Jörg", "小明", "A name of more than twenty letters"])
def test_a_name_stays_itself_in_a_phrase(name):
    assert f"sends {name} home" in sending_home(name).explain("5555", "10")


@pytest.mark.parametrize("name", ["\x1b[2J\n\x9b", "\ud800", "小" * 100, "long " * 20], ids=len)
def test_no_name_steers_or_overflows_the_terminal(cli, tmp_path, name):
    file = tmp_path / "game.json"
    limitx.save(sending_home(name), file)
    for line in ("hint 5555 --depth 1", "move 5555 10", "move 1234 5", "review --depth 1", "amend"):
        command, *words = line.split()
        status, out, _ = cli(command, file, *words)
        assert status == 0 and out.replace("\n", "").isprintable()
        assert max(map(output.visible_length, out.splitlines())) <= output.WIDTH


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", rb"J\xf6rg"), ("cp1252", b"J\xf6rg")])
def test_a_name_is_written_as_well_as_the_encoding_allows(spawn, encoding, shown):
    process = spawn("hint", "-", "5555", "--depth", 1, env={"PYTHONIOENCODING": encoding})
    out, err = process.communicate(limitx.dumps(sending_home("Jörg")).encode())
    assert err == b"" and b"sends " + shown + b" home" in out


@pytest.mark.parametrize(("name", "verb"), [("You", "win"), ("you", "win"), ("Young", "wins")])
def test_the_verb_agrees_with_the_winner(cli, tmp_path, name, verb):
    game = table({"name": name, "chips": {"10": 6, "9": 7, "8": 8}}, {}, to_move=2)
    assert game.explain("1234", "pass")[-1] == f"ends the game: {name} {verb}"
    limitx.save(game.play("1234", "pass"), tmp_path / "game.json")
    assert re.findall(r"\bwins?\b", cli("score", tmp_path / "game.json").out) == [verb, verb]


@pytest.mark.parametrize(("lacking", "row"), [([5], 5), ([9], 9), ([5, 9], 9)])
def test_a_set_is_credited_to_the_row_that_completes_it(lacking, row):
    chips = {number: 1 for number in range(5, 11) if number not in lacking}
    game = table({"pieces": {"5": "X", "9": "X"}, "chips": chips}, {})
    effects = game.effects("2345", "5,9")
    place = [effect.kind for effect in effects].index("completes_set")
    assert effects[place].facts == {"row": row, "points": 15}
    assert effects[place - 1].text.startswith(f"row {row}:")


@given(st.floats(1e-300, 0.2) | st.floats(1e-5, 1e-3))
@example(0.005)
@example(0.00005)
@example(0.0949999)
@example(5e-324)
def test_a_tiny_gap_is_shown_neither_as_none_nor_with_a_stray_sign(loss):
    for unit in (POINTS, SHARES):
        for text in (unit.gap(loss), unit.value(loss), unit.value(-loss)):
            assert re.fullmatch(r"(<0\.01|-?(?=.*[1-9])\d+\.\d+)%?", text)
        assert not re.search(r"[-+](<|0\.0+%?$)", f"{unit.signed(-loss)} {unit.signed(loss)}")


@pytest.mark.parametrize("line", ["hint 2344", "hint 2344 --rollouts 20", "review"])
def test_no_command_prints_a_negative_zero(cli, tmp_path, line):
    game = table(*NEARLY_LOST)
    command, *words = line.split()
    if command == "review":
        game = game.play("2344", limitx.hint(game, "2344").moves[1].move)
    limitx.save(game, tmp_path / "game.json")
    out = cli(command, tmp_path / "game.json", *words).out
    assert "<0.01%" in out and not re.search(r"-(<|0\.0+\b)", out)
