"""Deals as programs write them and as spreadsheets save them."""

import random
import tracemalloc

import numpy as np
import pytest

import limitx
from limitx._simulation import dealfile
from limitx._simulation.deals import check_deals
from systems import WINDOWS

EASY = limitx.new("easy")
DECKS = [random.Random(seed).sample(list(EASY.draws()), 27) for seed in range(3)]
DEALS = [tuple(deck[:19]) for deck in DECKS]
HEADING = ",".join(f"Tile {number}" for number in range(1, 20))


def checked(deals, start=EASY, first=0, games=None):
    return check_deals(deals, start, first, games)


def table(between=",", tile="{}-{}-{}", row="{1}\r\n", deals=DEALS):
    return "".join(
        row.format(number, between.join(tile.format(*name.split("-")) for name in deal))
        for number, deal in enumerate(deals)
    )


FILES = {
    "commas": table(),
    "semicolons": "sep=;\n" + table(";"),
    "tabs": table("\t"),
    "quoted": table(tile='"{},{},{}"'),
    "quoted deals": "deal\n" + table(" ", row='"{1}"\n'),
    "commas within": table(" ", "{},{},{}"),
    "colons within": table(" ", "{}:{}:{}"),
    "mixed marks within": table(" ", "({},{}/{})"),
    "a column for each number": table(tile="{},{},{}"),
    "run together": table(tile="{}{}{}"),
    "full-width": table("\u3000", "{}\uff0c{}\uff0c{}"),
    "taken for dates": table(tile="{}/{}/200{}"),
    "taken for ISO dates": table(tile="200{}-0{}-0{} 00:00:00"),
    "empty cells and rows": ",,,\n" + table(row=",{1},,\n,,,\n"),
    "a heading": f"{HEADING}\n{table()}",
    "other columns": f"by,{HEADING},score\n" + table(row='"Red, 2nd",{1},165\n'),
    "columns in another order": ",".join(HEADING.split(",")[::-1])
    + "\n"
    + table(deals=[deal[::-1] for deal in DEALS]),
    "rows wider than the heading": f"{HEADING}\n" + table(row="{},{}\n"),
    "a title": f"Club deals of 2026-01-02\n\n{HEADING}\n{table()}",
    "numbered rows": f",{','.join(map(str, range(19)))}\n" + table(row="{},{}\n"),
    "rows from 120": table(row="12{},{}\n"),
    "named rows": table(" ", row="Deal {}: {}\n"),
    "a quoted comment": '"# ours, all three",,\n' + table(),
    "lists": table(", ", '"{}-{}-{}"', "[{1}]\n"),
    "joined": table(row="\ufeff{1}\n"),
    "joined without line ends": table(row="\ufeff{1}"),
    "joined with headings": table(row=f"\ufeff{HEADING}\n{{1}}\n"),
    "whole decks": table(" ", deals=DECKS),
}


@pytest.mark.parametrize("form", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_form_gives_the_same_deals(tmp_path, form, encoding):
    path = tmp_path / "deals.csv"
    path.write_bytes(FILES[form].encode(encoding))
    assert checked(path) == DEALS
    assert checked(path, first=1, games=1) == DEALS[1:2]


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("junk\n" + table(), "line 1: 'junk' is not a tile"),
        (table() + HEADING, "line 4: .* is not a tile"),
        (HEADING, "there are no deals"),
        (("a," * 20 + "\n") * 50, "line 1: .* is not a tile"),
        ("1-2-3\n" + table(), "line 1: .* needs 19 tiles, not 1,"),
        ("9-7 " + table(" "), "line 1: '9-7' is not a tile"),
        (table(deals=[DECKS[0][:20]]), "line 1: .* needs 19 tiles, not 20, .* deck of 27"),
        (table(deals=[DECKS[0][:26] + DECKS[0][:1]]), "line 1: tile .* is used twice"),
        (table(deals=[DECKS[0] * 2]), "line 1: .* not more than 27"),
        ("39698,37623", "line 1: '39698' is not a tile"),
        ("PK\3\4\24\0\6\0", "line 1: not Unicode text; save it as CSV"),
        ("1" * 70_000, "line 1 is too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named(tmp_path, contents, message):
    path = tmp_path / "deals.txt"
    path.write_text(contents, newline="")
    with pytest.raises(limitx.LimitxError, match=f"deals.txt: {message}"):
        checked(path)


def test_from_a_position_the_whole_deck_may_list_the_placed_tiles():
    deck = DECKS[0]
    start, rest = EASY.play(deck[3], "A1"), deck[:3] + deck[4:]
    assert checked([deck, rest, rest[:18]], start) == [tuple(rest[:18])] * 3
    with pytest.raises(limitx.RuleError, match="used twice"):
        checked([deck[:18]], start)


def test_a_short_deal_with_a_label_is_no_heading(tmp_path):
    start = EASY
    for tile, cell in zip(DECKS[0][:18], EASY.cells, strict=False):
        start = start.play(tile, cell.name)
    (tmp_path / "deals.txt").write_text(f"Deal one: {DECKS[0][20]}\ndeal: {DECKS[0][21]}\n")
    assert checked(tmp_path / "deals.txt", start) == [(DECKS[0][20],), (DECKS[0][21],)]


def test_a_deal_may_be_any_sequence_of_tiles():
    numbers = np.array([[tile.split("-") for tile in deal] for deal in DEALS], int)
    assert checked(numbers) == checked(map(iter, DEALS)) == checked(map(",".join, DEALS)) == DEALS
    for deals in (5, [5], [None], [b"123"]):
        with pytest.raises(limitx.LimitxError):
            checked(deals)


def test_level_x_takes_no_deals():
    with pytest.raises(limitx.OptionError, match="takes no deals"):
        checked(DEALS, limitx.new("levelx"))


def test_junk_is_refused_without_reading_it_all(tmp_path):
    path = tmp_path / "deals.txt"
    path.write_bytes(b"junk\n" * 6_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(limitx.NotationError, match="line 1"):
            checked(path)
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()


def test_the_size_limit_holds_for_a_file_and_for_a_stream(tmp_path, monkeypatch):
    monkeypatch.setattr(dealfile, "MAX_DEALS_BYTES", 1 << 20)
    (tmp_path / "deals.txt").write_text(table() * 4000)
    for path in [tmp_path / "deals.txt"] + ["/dev/zero"] * (not WINDOWS):
        with pytest.raises(limitx.FileError, match="larger than the limit of 1 MB"):
            checked(path, games=1)
