"""Slips on the page: mending any move, Undo and Redo, and setting up a position."""

import json

import limitx
from player import control, in_both_browsers
from positions import EXAMPLES, finished_game
from screens import first_moves, four_players

SET_UP = {"game": "easy", "board": {"A1": "1-2-3", "A2": "1-6-4"}}


def tap_cell(player, cell):
    player.touch(f"#board [data-cell={cell}]")
    player.settle()


def begin_mending(player):
    player.menu("menu", "mend")
    player.settle(control("done"))


@in_both_browsers
def test_an_early_tile_is_moved_and_renamed_and_the_later_ones_stay(player):
    game = first_moves(finished_game("limit", 1), 22)
    (tile, cell), (hand, other, *_) = game.history[11], game.draws()
    free = game.moves(hand)[0]
    player.upload(game)
    player.type(hand)
    begin_mending(player)
    tap_cell(player, cell)
    tap_cell(player, free)
    moved = game.amend(12, tile, free)
    assert player.game() == moved and player.stored()["draw"] == hand
    assert player.text("#said") == f"Moved {tile} from {cell} to {free}."

    tap_cell(player, free)
    player.tap("wrongTile")
    player.name_tile(other)
    assert player.game() == game.amend(12, other, free)
    assert player.text(control("undo")) == f"Undo the change of {tile}"
    player.hurry(control("done"), "#dock .held")
    for action, expected in [("undo", moved), ("undo", game), ("redo", moved)]:
        player.tap(action)
        assert player.game() == expected and player.stored()["draw"] == hand


def test_a_near_miss_on_a_placed_tile_moves_no_old_tile(player):
    player.start("easy")
    player.type("1-2-3 A1")
    player.type("9-7-8")
    tap_cell(player, "A1")
    assert player.text("#remark") == "A1 is taken"
    tap_cell(player, "A2")
    assert player.game().history == (("1-2-3", "A1"), ("9-7-8", "A2"))


def test_two_tiles_or_their_names_swap_on_a_full_board(player):
    game = finished_game("easy", 1)
    (one, here), (other, there), *rest = game.history
    player.upload(game)
    begin_mending(player)
    player.hurry(control("tile", here), control("tile", there))
    assert player.game().history == ((one, there), (other, here), *rest)
    player.hurry(control("undo"), control("tile", here), control("wrongTile"))
    player.name_tile(other)
    assert player.game().history == ((other, here), (one, there), *rest)
    player.hurry(control("done"), "#result", control("undo"))
    assert player.game() == game and not player.count(control("undo"))


def test_a_tile_that_the_game_began_with_is_mended_too(player):
    player.upload(limitx.from_dict(SET_UP).play("9-7-8", "C3"))
    tap_cell(player, "A1")
    player.tap("answerNotice")
    player.settle(".cell.chosen")
    tap_cell(player, "C3")
    board = {"C3": "1-2-3", "A2": "1-6-4"}
    assert player.game() == limitx.from_dict(SET_UP | {"board": board}).play("9-7-8", "A1")


@in_both_browsers
def test_a_move_of_level_x_is_mended_from_a_list_that_names_its_player(player):
    game = first_moves(four_players(), 9)
    player.upload(game)
    begin_mending(player)
    assert player.each(".history bdi") == ["Ann", "Bob", "Cy", "Di"] * 2 + ["Ann"]
    player.tap("turn", 2)
    assert "Bob" in player.text("#status")
    player.tap("cancel")
    player.tap("turn", 2)
    player.tap("move", "6")
    assert player.game() == game.amend(2, "2246", "6")
    player.tap("turn", 3)
    player.tap("dropDraw")
    player.hurry(*(control("pick", face) for face in "5556"), control("move", "5,10"))
    assert player.game() == game.amend(2, "2246", "6").amend(3, "5556", "5,10")


def test_undo_takes_the_smallest_step_and_redo_outlasts_a_reload(player):
    game = first_moves(finished_game("easy", 1), 3)
    player.upload(game)
    player.tap("pick", "0:9")
    player.tap("undo")
    assert player.game() == game and not player.count("#dock [aria-pressed=true]")
    player.hurry(*[control("undo")] * 4)
    assert player.game() == first_moves(game, 1)
    player.reload()
    player.hurry(*[control("redo")] * 4)
    assert player.game() == game and player.count(control("redo") + ":disabled")
    player.type("undo")
    player.type(game.moves(next(iter(game.draws())))[0])
    assert len(player.game().history) == 3 and player.count(control("redo") + ":disabled")


def test_undo_takes_back_a_change_and_leaves_the_move_before(player):
    player.start("easy")
    player.type("1-2-3 A1")
    player.type("9-7-8")
    player.hurry(control("dropDraw"), control("undo"))
    assert player.stored()["draw"] == "9-7-8" and len(player.game().history) == 1
    assert player.text("#remark") == "Undone: changing 9-7-8"


def test_a_draw_that_is_typed_replaces_the_one_in_hand(player):
    player.start("levelx")
    for roll, held in [("1134", "1,1,3,4"), ("5566", "5,5,6,6"), ("5566", "5,5,6,6")]:
        player.type(roll)
        assert player.stored()["draw"] == held and not player.game().history
    player.tap("move", "5,5,6,6")
    assert player.game().history == (("5,5,6,6", "5,5,6,6"),)


def test_a_slip_gets_its_cause_and_the_message_goes(player):
    player.start("limit")
    player.type("12 11 10 a1")
    for slip, cause in [("12-11-10", "already on A1"), ("12-11-99", "no tile")]:
        player.type(slip)
        assert cause in player.text("#message")
    player.type("9-6-5")
    assert not player.count("#message")
    for contents, cause in [(b"{", "broken JSON"), (b'{"bord": {}}', "'board'")]:
        player.upload(contents)
        assert cause in player.text("#message") and "mine.json" in player.text("#message")
    player.tap("dismiss")
    assert not player.count("#message") and player.stored()["draw"] == "9-6-5"


def test_a_set_up_takes_tiles_off_and_has_undo(player):
    player.upload(json.dumps(SET_UP).encode("utf-8-sig"))
    player.menu("setUp")
    player.hurry(control("tile", "A1"), control("takeOff"), control("done"), ".tile-picker")
    assert list(player.game().board) == ["A2"]
    player.tap("undo")
    player.name_tile("9-7-8")
    tap_cell(player, "C3")
    player.type("5-6-4 E1")
    player.tap("finishSetUp")
    board = {"A1": "1-2-3", "A2": "1-6-4", "C3": "9-7-8", "E1": "5-6-4"}
    assert player.game() == limitx.from_dict({"game": "easy", "board": board})
    assert player.count(".bag .tile-picture") == 27 - len(board)
    player.hurry(control("pick", "0:9"), control("pick", "1:7"))
    assert player.count(control("pick", "2:8") + ":disabled")


def test_a_set_up_that_changes_nothing_leaves_the_game_whole(player):
    for game, ending in [
        (first_moves(finished_game("easy", 1), 5), []),
        (first_moves(four_players(), 30), [control("began", 0)]),
    ]:
        player.upload(game)
        player.menu("setUp")
        player.hurry(control("finishSetUp"), *ending, control("hints"))
        assert player.game() == game
        player.menu("setUp")
    player.visit("games", ".stored")
    assert player.count(".stored") == 2


@in_both_browsers
def test_level_x_is_set_up_by_pieces_and_chips_and_asks_who_began(player):
    wanted = limitx.load(EXAMPLES / "levelx.json").to_dict()
    red, blue = wanted["players"]
    blue["chips"]["6"], blue["bonuses"] = 1, [15]
    player.start("levelx", "setup", names=["Red", "Blue"])
    player.tap("placePiece", "7:1")
    player.tap("placePiece", "7:1")
    player.double_tap("countChips", "5:1", 80)
    assert player.each(".counter b")[0] == "2"
    player.hurry(
        control("countChips", "5:-1"), control("undo"), *[control("countChips", "5:-1")] * 2
    )
    for seat, each in enumerate((red, blue)):
        pieces = [control("placePiece", f"{row}:{field}") for row, field in each["pieces"].items()]
        chips = [
            control("countChips", f"{row}:1") for row, n in each["chips"].items() for _ in range(n)
        ]
        player.hurry(control("editSeat", seat), *pieces, *chips)
    player.reload()
    player.shows("#fault", "Blue has 1 full set of six different chips and 0 bonus tiles")
    assert '"' not in player.text("#fault") and player.count(control("finishSetUp") + ":disabled")
    player.hurry(control("editSeat", 1), control("bonus", 15), control("giveTurn"))
    player.hurry(control("finishSetUp"), control("began", 1), ".faces")
    assert player.game() == limitx.from_dict(wanted | {"players": [blue, red], "to_move": 1})
    assert [each["setUp"] for each in player.all_stored()] == [None]
