"""The reasons for a move add up to the gap, and the sentence argues for the better move."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx
from limitx._analysis.why.reasons import REST, Reason, arranged, sentence
from positions import DATA, self_play, table_play


def hint_for_move(file, number):
    game = limitx.load(DATA / file)
    position = game.start
    for turn in game.history[: number - 1]:
        position = position.play(*turn)
    return limitx.hint(position, game.history[number - 1].draw)


def check(worths, texts, gap):
    assert sum(worths) == pytest.approx(gap, abs=1e-9)
    named = [worth for worth, text in zip(worths, texts, strict=True) if text != REST]
    assert REST not in texts[:-1]
    assert list(map(abs, named[1:])) == sorted(map(abs, named[1:]), reverse=True)
    if gap > 1e-9:
        assert worths[0] == max(named) > 0 < sum(worths[:3])


@given(st.lists(st.floats(-30, 30), max_size=12), st.floats(0.01, 20))
def test_any_parts_are_arranged_to_favour_the_better_move(worths, gap):
    reasons = arranged([Reason(f"A does {worth}", worth) for worth in worths], gap, "A")
    check([each.worth for each in reasons], [each.text for each in reasons], gap)


@pytest.mark.parametrize(
    ("name", "seats", "turn"),
    [("easy", 1, 4), ("limit", 1, -9), ("levelx", 1, 3), ("levelx", 1, -4), ("easy", 3, -7)],
)
def test_the_reasons_of_real_moves_add_up(name, seats, turn):
    turns = self_play(name, 2) if seats == 1 else table_play(name, 2, seats)
    hint = limitx.hint(*turns[turn], depth=2)
    explained = limitx.why(hint, top=3).moves
    for entry in hint.moves[:3]:
        reasons = explained[entry.move]["reasons"]
        worths, texts = ([each[key] for each in reasons] for key in ("worth", "text"))
        check(worths, texts, entry.loss)
        if entry.loss > (1 if hint.aim == "score" else 0.03):
            assert texts[-1] != REST or abs(worths[-1]) < entry.loss / 2


@pytest.mark.parametrize(
    ("file", "number", "other", "sentence"),
    [
        (
            "levelx-reasons.json",
            21,
            "10",
            "more often than 10: it also takes a free step in row 5.",
        ),
        ("levelx-reasons.json", 31, "6,7", "more often than 6,7: it closes row 9"),
        ("easy-reasons.json", 14, "B2", "C5 is 9 points better: B2 gives up your 3s and your 5s"),
    ],
)
def test_the_sentence_leads_with_the_verdict_and_the_main_cause(file, number, other, sentence):
    assert sentence in limitx.why(hint_for_move(file, number), other).summary


def test_moves_within_the_noise_are_about_equal():
    hint = limitx.hint(limitx.new("easy"), "1-2-3", depth=1)
    close = next(entry for entry in hint.moves if 0.01 < entry.loss < 0.5)
    assert f"{hint.best} and {close.move} are about equal" in limitx.why(hint, close.move).summary


def test_a_move_that_gives_up_points_is_explained_by_the_standings():
    hint = limitx.hint(limitx.load(DATA / "equal-boards.json"), "4-2-10")
    assert "at a cost of 17 points on average: you are level with" in limitx.why(hint, "S5").summary
    hint = limitx.hint(limitx.load(DATA / "long-shot.json"), "1-6-4", aim=219)
    assert "you are on course to fall 44 points short" in limitx.why(hint, "C5").summary


def test_many_small_gains_make_no_endless_sentence():
    gains = [Reason("B2 gives up your 3s", 3), *(Reason(f"A1 does {n}", 2) for n in range(5))]
    reasons = arranged([*gains, Reason("B2 starts a line", -12)], 1, "A1")
    told = sentence("A1", "B2", "is better", reasons)
    assert told == "A1 is better: B2 gives up your 3s, A1 does 0, and does 1."
