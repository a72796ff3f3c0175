"""Whole games on the page of `limitx serve`, in real browsers."""

import limitx
from browsing import DESKTOP, serving
from player import control, in_all_browsers, in_both_browsers, stripes
from positions import finished_game, self_play
from screens import first_moves

MARKUP = "<img src=x onerror=alert(1)>"


@in_all_browsers
def test_a_whole_game_of_limit_by_taps(player):
    game = finished_game("limit", 1)
    player.start("limit")
    for draw, move in game.history[:2]:
        player.name_tile(draw)
        player.settle(".cell.best")
        assert player.count("#board .value") == 6 < player.count("#board .warmth")
        player.tap("move", move)
    player.tap("hints")
    for draw, move in game.history[2:]:
        player.hurry(*(control("pick", stripe) for stripe in stripes(draw)), control("move", move))
    score = game.score()
    assert player.text("#headline") == f"Final score: {score.total}"
    assert f"lines {score.lines}, bonus {score.bonus}, ray {score.ray}" in player.text("#result")
    assert sum(map(int, player.each("#result td:last-child"))) == score.total
    assert player.game() == game
    assert limitx.loads(player.stored()["file"]).to_dict()["help"] == {"hinted": [1, 2]}

    player.hurry(".next-steps .primary")
    player.settle(".chart")
    assert player.text("#review td:last-child") == f"{score.total:.1f}"


def test_all_figures_show_on_request(player):
    player.start("limit")
    player.type("12-11-10")
    player.menu("figures")
    player.settle(".cell.best")
    assert player.count("#board .value") == 44


def test_a_whole_practice_game_of_easy_by_keyboard(visit):
    player = visit(DESKTOP)
    player.start("easy", "practice", seed=5, opponent="level:8")
    player.hurry(control("hints"))
    player.page.focus("#board [data-cell=C3]")
    player.press("Space")
    player.settle()
    player.type("1-2-3" if player.stored()["draw"] != "1-2-3" else "9-7-8")
    assert "the seed makes the draws" in player.text("#message")
    player.hurry(control("hints"))
    player.type("a1")
    player.type("")
    assert "no hint to take" in player.text("#message")
    for _ in range(17):
        player.hurry(control("hints"))
        player.type("")
    game, rival = limitx.loads(player.download()), limitx.new("easy")
    for turn in game.history:
        assert turn.draw == rival.random_draw(5)
        rival = rival.play(turn.draw, limitx.hint(rival, turn.draw, depth=2).best)
    assert game.finished and [turn.move for turn in game.history[:2]] == ["C3", "A1"]
    places = zip(player.each(".places bdi"), map(int, player.each(".points")), strict=True)
    assert dict(places) == {"You": game.score().total, "Level 8": rival.score().total}


@in_both_browsers
def test_a_whole_game_of_level_x_against_opponents(player):
    player.start("levelx", "practice", seed=2, seats=3)
    assert player.game().names == ("You", "Level 3 A", "Level 3 B")
    first_roll = player.stored()["draw"]
    player.hurry(control("hints"), control("move", "pass"))
    player.tap("undo")
    assert player.stored()["draw"] == first_roll and not player.game().history
    while not player.count("#result"):
        player.hurry(control("hints"), ".move.best")
    game = player.game()
    assert game.finished
    assert player.each(".total") == list(map(str, game.score().totals))
    for name, share in zip(game.names, game.score().shares, strict=True):
        assert (name in player.text("#headline")) == bool(share)


def test_four_taps_name_a_roll_and_names_stay_text(player):
    player.start("levelx", names=[MARKUP, "B", "C", "D"])
    player.tap("pick", 6)
    player.tap("unpick")
    for face in "4131":
        player.tap("pick", face)
    player.settle(".move.best")
    offered = player.each(".move", "element.dataset.key.slice(5)")
    assert sorted(offered) == sorted(limitx.new("levelx").moves("1134"))
    assert "%" in player.text(".move.best")
    player.tap("move", "5,9")
    assert player.game().history == (("1,1,3,4", "5,9"),)
    game_id = player.stored()["id"]
    for path, place in [
        (f"play/{game_id}", ".holdings"),
        (f"moves/{game_id}", ".history"),
        (f"review/{game_id}", "#review table"),
        ("games", ".summary bdi"),
    ]:
        player.visit(path, place)
        assert MARKUP in player.text(place) and not player.count("#app img")


def test_two_players_cannot_be_given_one_name(player):
    for names in (["Jörg", " jörg"], ["Player 2", ""]):
        player.fill_in("levelx", names=names)
        assert player.count("#start:disabled") and "same name" in player.text(".fault")
    player.start("levelx", names=["Jörg", ""])
    assert player.game().names == ("Jörg", "Player 2")


def test_enter_goes_from_name_to_name(player):
    player.fill_in("easy", seats=2)
    player.touch("#names input")
    player.press(*"Ann", "Enter", *"Bob", "Enter")
    assert not player.all_stored()
    player.press("Enter")
    player.settle("#dock")
    assert player.game().names == ("Ann", "Bob")


def test_the_deep_answer_replaces_the_quick_one_unless_it_is_stale(visit):
    with serving() as url:
        player, (game, draw) = visit(url=url), self_play("easy", 1)[-4]
        player.hold("draw=.*deep")
        player.upload(game)

        def shows(hint):
            cells = player.each("#board .cell:has(.value)", "element.ariaLabel")
            labels = [f"{entry.move}: {entry.value:.1f}" for entry in hint.moves]
            is_listed = player.each(".move > b") == [entry.move for entry in hint.moves[:3]]
            return is_listed and sorted(cells) == sorted([labels[0] + ", best", *labels[1:]])

        other = next(each for each in game.draws() if each != draw)
        for count, tile in enumerate((other, draw), 1):
            player.type(tile)
            player.until(f"held.length === {count}")
            assert "at a glance" in player.text("#status")
            assert shows(limitx.hint(game, tile, depth=1))
        player.release()
        player.shows("#status", "exact to the end")
        assert shows(limitx.hint(game, draw))

        player.tap("hints")
        assert not player.count(".value, .move") and "Expected" not in player.text("#board")


@in_all_browsers
def test_back_closes_a_dialog_and_then_leaves_screen_after_screen(player):
    player.hurry('[href="#new/table"]', "#start", control("menu"))
    player.settle("#menu")
    player.run("() => history.back()")
    player.until("!document.querySelector('dialog').open")
    assert player.count("#dock")
    player.menu("menu", "help")
    player.hurry(control("to", "help/levelx"))
    player.shows("#bar", "Level X")
    for heading in ("Help", "Limit"):
        player.run("() => history.back()")
        player.shows("#bar", heading)
    assert not player.count("dialog[open]")
    player.hurry(control("back"))
    player.settle("#continue")


def test_the_front_door_lies_behind_a_link_and_needs_no_engine(visit, address):
    player = visit(url=f"{address}#help/easy")
    player.page.route("**/api/**", lambda _: None)
    player.hurry(control("back"))
    player.settle("nav")
    offers = [
        text.split("\n")[0].strip() for text in player.each("nav a", "element.firstChild.data")
    ]
    assert offers == ["Hints at my table", "Practise", "Puzzles", "My games"]
    assert "offline" in player.text("#readiness")


def test_stepping_changes_nothing_and_another_move_goes_into_a_copy(player):
    game = finished_game("easy", 1)
    player.upload(game)
    record = player.stored()
    assert not player.count(control("undo"))
    player.hurry(control("to", f"moves/{record['id']}"), *[control("previous")] * 5)
    player.shows("#status", f"Played: {game.history[14].move}")
    assert player.count("#board .tile") == 14 and not player.count("#board [role=button]")
    other = game.history[16].move
    player.hurry(control("try"), control("move", other))
    player.shows("#message", "a copy")
    assert player.game() == first_moves(game, 14).play(game.history[14].draw, other)
    assert record in player.all_stored() and len(player.all_stored()) == 2


def test_a_browser_that_is_too_old_says_so(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script("delete Array.prototype.with")
        page.goto(address)
        assert page.inner_text("body").startswith("This browser is too old")
        assert not page.locator("a:visible, button:visible").count()
