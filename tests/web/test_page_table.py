"""One phone keeps a whole table of a tile game, by its owner's rules, for a whole match."""

import limitx
from player import control
from positions import table_near_end

NAMES = ["Ann", "<b>Jörg", "Cy"]
ON_SHOW = "#seats [aria-pressed=true] bdi"


def moves(player):
    return [" ".join(turn) for turn in player.game().history]


def played_out(table, draw):
    return table.play(draw, [board.moves(draw)[0] for board in table.boards])


def test_a_tile_is_named_once_and_a_double_tap_places_for_one_player(player):
    player.start("easy", names=NAMES)
    player.name_tile("9-7-8")
    player.settle(".move.best")
    assert all(chance.endswith("%") for chance in player.each("#seats small"))
    before = player.boxes("#board .ring, #seats button")
    player.double_tap("move", "C3", 150)
    assert moves(player) == ["9-7-8 C3,-,-"]
    assert player.text(ON_SHOW) == NAMES[1]
    assert player.boxes("#board .ring, #seats button") == before
    player.reload()
    player.tap("move", "C3")
    player.tap("move", "A1")
    assert moves(player) == ["9-7-8 C3,C3,A1"]
    assert player.text("#status") == "Which tile?"


def test_each_player_sees_their_tile_land_and_a_tap_meanwhile_gets_a_sign(player):
    player.start("easy", names=NAMES)
    player.type("9-7-8")
    player.hold("position")
    player.touch(control("move", "C3"))
    assert player.count("[data-cell=C3] .landing") and player.text(ON_SHOW) == "Ann"
    player.touch(control("move", "A1"))
    assert player.text("#remark") == "Too soon: tap again"
    player.release()
    player.settle()
    assert moves(player) == ["9-7-8 C3,-,-"] and not player.count("#board .tile")


def test_looking_at_another_board_stores_nothing(player):
    player.upload(limitx.new("easy", NAMES).play("1-2-3", "A1,B1,C1"))
    before = player.all_stored()
    player.hurry(control("showSeat", 2))
    assert player.count("[data-cell=C1] .tile") and player.all_stored() == before


def test_undo_and_redo_follow_the_order_of_the_taps(player):
    player.start("easy", names=NAMES)
    player.type("9-7-8")
    player.hurry(control("showSeat", 2), *(control("move", cell) for cell in ("A1", "B1", "C1")))
    assert moves(player) == ["9-7-8 B1,C1,A1"]
    player.hurry(control("undo"), control("undo"), control("redo"), control("undo"))
    assert moves(player) == ["9-7-8 -,-,A1"]
    player.hurry(control("undo"))
    assert (moves(player), player.stored()["draw"], player.text(ON_SHOW)) == ([], "9-7-8", "Cy")


def test_a_tile_is_mended_while_another_is_going_round(player):
    player.upload(limitx.new("easy", NAMES).play("1-2-3", "A1,B1,C1").play("9-7-8", "E1"))
    player.hurry(control("showSeat", 0))
    player.menu("menu", "mend")
    player.settle(control("done"))
    player.hurry(control("tile", "A1"), control("move", "D2"))
    player.hurry(control("tile", "D2"), control("wrongTile"))
    player.name_tile("5-6-4")
    assert moves(player) == ["5-6-4 D2,B1,C1", "9-7-8 E1,-,-"]
    player.hurry(control("done"), control("goOn"), control("move", "A2"))
    assert moves(player)[-1] == "9-7-8 E1,A2,-"
    player.hurry(control("undo"), control("undo"))
    assert player.text(ON_SHOW) == "Ann" and moves(player)[0] == "1-2-3 D2,B1,C1"


def test_players_are_renamed_and_swapped(player):
    player.upload(limitx.new("easy", NAMES).play("1-2-3", "A1,B1,C1"))
    player.menu("rename")
    player.settle(".renaming")
    player.fill({".renaming input": "Di"})
    player.hurry(control("swap", 1), control("saveNames"))
    assert player.game().names == ("Di", "Cy", "<b>Jörg") and moves(player) == ["1-2-3 A1,B1,C1"]
    player.hurry(control("undo"))
    assert list(player.game().names) == NAMES


def test_a_table_is_set_up_in_mid_game(player):
    player.start("easy", "setup", names=NAMES[:2])
    player.type("9-7-8 A1,B1")
    player.type("1-2-3 C3")
    player.hurry(control("finishSetUp"))
    assert "place 1-2-3 on every board" in player.text("#message")
    player.hurry(control("move", "A1"), control("finishSetUp"), control("hints"))
    boards = [each["board"] for each in player.game().to_dict()["players"]]
    assert boards == [{"A1": "9-7-8", "C3": "1-2-3"}, {"A1": "1-2-3", "B1": "9-7-8"}]


def test_the_end_has_places_the_winners_board_a_link_and_a_review(player, visit):
    whole = table_near_end("easy", 3, empty=5)[0]
    while not whole.finished:  # carelessly, so that the review has mistakes to show
        whole = played_out(whole, whole.random_draw(1))
    player.upload(whole.undo())
    player.hurry('#board [data-does^="move"]')
    score = whole.score()
    assert player.each(".points") == [str(total) for total in sorted(score.totals, reverse=True)]
    assert player.each(".place") == ["1st", "2nd", "3rd"]
    assert player.text("#headline") == f"Winner: {score.winners[0]}"
    assert player.text("#final-board .amount") == str(score.total)
    player.menu("share")
    player.settle(".link")
    friend = visit(url=player.each("#game-link", "element.value")[0])
    friend.settle("#result")
    assert friend.game() == whole
    player.hurry(control("close"), ".next-steps .primary")
    player.settle(".mistakes .cell.played")
    assert player.each("#review h3 bdi") == list(whole.names)


def test_the_end_of_a_round_offers_the_next(player):
    player.start("easy", names=NAMES, rounds=2)
    assert player.game().match == {"round": 1, "of": 2}
    whole = played_out(*table_near_end("easy", 3, empty=1))
    first = limitx.from_dict(whole.to_dict() | {"match": {"round": 1, "of": 2}})
    player.upload(first)
    assert player.text("#headline").startswith("In the lead")
    player.hurry(control("nextRound"), ".tile-picker")
    assert player.game() == first.next_round() and "round 2 of 2" in player.text("#status")
    assert player.each("#seats b") == [f"{total}+0" for total in whole.score().totals]


def test_a_mend_reaches_the_next_round_and_a_claim_follows_its_name(player):
    whole = played_out(*table_near_end("easy", 2, empty=1))
    player.upload(limitx.from_dict(whole.to_dict() | {"match": {"round": 1, "of": 2}}))
    first = player.stored()["id"]
    player.fill({"#me": "0"})
    player.hurry(control("nextRound"), ".tile-picker")
    player.visit(f"mend/{first}/0", control("done"))
    player.hurry(control("tile", "A1"), control("tile", "C3"))
    player.visit(f"play/{first}", "#result")
    totals = player.game().score().totals
    player.menu("rename")
    player.hurry(control("swap", 0), control("saveNames"))
    assert player.stored()["me"] == 1
    player.hurry(control("undo"), control("nextRound"), ".tile-picker")
    assert player.game().carried == totals != whole.score().totals
    assert len(player.all_stored()) == 2


def test_my_box_sets_the_rules_of_new_games_and_links_carry_them(player, visit):
    player.start("limit")
    earlier = player.stored()["id"]
    player.visit("box", ".box-tiles")
    player.hurry(control("boxTile", "12-11-10"))
    assert "8 bonus tiles at most, not 9" in player.text("#fault")
    player.reload()
    player.hurry(control("boxTile", "1-2-3"), control("scrapyard", "sum"))
    assert player.text("#fault") == "New games use your box."
    player.start("limit")
    rules = {"gold": ["4-6-5", "12-11-10"], "scrapyard": "sum"}
    assert player.game().rules == rules and "own rules" in player.text("#status")
    player.type("12-11-10 D4")
    assert "bonus 80" in player.each("#board [data-cell=D4]", "element.ariaLabel")[0]
    player.menu("share")
    player.settle(".link")
    friend = visit(url=player.each("#game-link", "element.value")[0])
    friend.settle("#dock")
    assert friend.game().rules == rules
    player.visit(f"play/{earlier}", "#dock")
    assert player.game().rules == {}


def test_in_practice_an_opponent_is_a_rival_at_the_table(player):
    player.start("easy", "practice", seats=2)
    player.hurry(control("hints"), control("move", "C3"))
    table = player.game()
    assert table.names == ("You", "Level 3") and len(table.history) == 1 and not table.pending
    player.hurry(control("showSeat", 1), '#board [data-does^="move"]')
    assert player.game() == table and player.text("#remark") == "Not on this board"
    player.hurry(control("undo"))
    assert (moves(player), player.stored()["draw"]) == ([], table.history[0].draw)
