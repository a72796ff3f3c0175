"""The coach on the page: the tutor, drills over the days, puzzles, lessons and progress."""

from datetime import datetime, timedelta

import limitx
from player import control
from positions import finished_game
from screens import worst_move

MONDAY = datetime(2027, 1, 4, 19)
GIVEAWAYS = "#board :is(.value, .warmth, .best), .move.best, .worth:not(:has(small:only-child))"


def help_of(player):
    return limitx.loads(player.stored()["file"]).to_dict().get("help")


def play_as(player, opponent):
    """To the end of a practice game, keeping each choice."""
    while not player.count("#result"):
        move = limitx.opponent_move(player.game(), player.stored()["draw"], opponent)
        player.hurry(control("move", move))
        if player.count(control("keep")):
            player.hurry(control("keep"))


def has_its_reason(player):
    player.until("document.getElementById('reason')?.textContent.includes('better')")


def test_the_player_chooses_first_and_only_that_choice_counts(player):
    player.start("easy", "practice", seed=1)
    assert player.game().seats == 1
    for _ in range(4):
        best = limitx.hint(player.game(), player.stored()["draw"], depth=2).best
        assert not player.count(GIVEAWAYS)
        player.hurry(control("move", best))
        assert player.count(".verdict:is(.best, .right)")
    worst = worst_move(player)
    player.hurry(control("move", worst))
    assert "A mistake: it loses" in player.text(".verdict") and not player.count(GIVEAWAYS)
    assert len(player.game().history) == 4
    player.hurry(control("why"))
    player.shows("#why-note", "better")
    player.hurry(control("close"), control("tryAgain"))
    player.reload()
    player.hurry(control("hints"), ".move.best", control("hints"), ".move.best")
    assert help_of(player) == {"hinted": [6], "first": {"5": worst}}


def test_a_learners_first_week(visit):
    player = visit()

    def on_day(day):
        player.page.clock.set_fixed_time(MONDAY + timedelta(days=day))
        player.visit("")
        player.reload()

    def do_drills(are_right):
        asked = 0
        player.visit("drills")
        while player.count("#dock"):
            assert not player.count(GIVEAWAYS)
            drills = [each["value"] for each in player.all_stored("notes")]
            tile = player.text("#status span").split()[-1]
            for drill in (each for each in drills if isinstance(each, dict) and "tempting" in each):
                game = limitx.loads(drill["file"])
                if drill["draw"] == tile and len(game.board) == player.count("#board .tile"):
                    best = limitx.hint(game, tile, depth=1).best
            player.hurry(control("move", best) if are_right else control("showMe"))
            player.hurry(control("nextRiddle"))
            asked += 1
        assert "No drill is due" in player.text("#app")
        return asked

    on_day(0)
    player.start("easy", "practice", seed=11)
    play_as(player, "level:2")
    player.shows("#grade", "by this one game")
    player.hold("grade|review")
    player.hurry(".next-steps .primary")
    player.settle("#review-note:empty")
    assert player.count(".mistakes li") and not player.run("() => held.length")
    player.release()
    assert do_drills(are_right=False) == 3 and do_drills(are_right=True) == 0

    on_day(1)
    assert player.text("#door-news") == "3 drills due"
    assert do_drills(are_right=True) == 3
    on_day(2)
    assert not player.text("#door-news")
    player.start("easy", "practice", seed=12)
    play_as(player, "level:7")
    player.settle("#grade p")
    first_tile = player.game().history[0].draw
    player.hurry(control("again"), ".verdict")
    assert (player.stored()["draw"], player.stored()["me"]) == (first_tile, None)

    on_day(6)
    assert do_drills(are_right=True) >= 3
    player.visit("progress", "#level")
    assert "By the last 2 games" in player.text("#app") and player.count(".chart") == 2


def test_a_game_at_a_table_counts_for_whoever_claims_a_seat(player):
    player.upload(finished_game("levelx", 1))
    player.visit("progress")
    assert "Nothing yet" in player.text("#app")
    player.hurry(control("back"))
    player.settle("#me")
    player.fill({"#me": "1"})
    level = limitx.review(player.game(), player=2, depth=2).grades[1]["level"]["mean"]
    player.shows("#grade", f"Level {level:.1f} of 8")
    player.visit("progress", "#level")
    assert player.text("#level") == f"Level {level:.1f} of 8"


def test_the_end_offers_the_best_board(player):
    game = finished_game("easy", 1)
    player.upload(game)
    player.hurry(control("best"), "#best-board")
    assert player.text("#best-board h2").endswith(f": {limitx.best(game).total}")


def test_puzzles_get_harder_and_end_with_the_reason(player):
    player.visit("puzzles/easy", "#dock")
    (solver,) = (n["value"] for n in player.all_stored("notes") if isinstance(n["value"], dict))
    for number in range(3):
        (puzzle,) = limitx.puzzles("easy", seed=solver["seed"], first=number, difficulty=1)
        assert not player.count(GIVEAWAYS) and puzzle.theme not in player.text("#dock")
        player.hurry(control("move", puzzle.answers[-1]))
        assert player.text("#status") == f"Solvedtheme: {puzzle.theme}"
        if number < 2:
            player.hurry(control("nextRiddle"))
    has_its_reason(player)
    assert "difficulty 2 of 5, 3 solved" in player.text("#bar")


def test_the_daily_puzzle_and_deal_are_the_same_for_whoever_gets_the_link(visit):
    player = visit()
    player.visit("daily/easy/2027-01-04", "#dock")
    (puzzle,) = limitx.puzzles("easy", seed=20270104, difficulty=3)
    board = player.each("#board .cell", "element.ariaLabel")
    player.hurry(control("move", puzzle.tempting), control("move", puzzle.answers[0]))
    player.hurry(control("shareDaily"), ".link")
    friend = visit(url=player.each("#result-link", "element.value")[0])
    friend.shows(".verdict", "Whoever sent this missed it.")
    assert friend.each("#board .cell", "element.ariaLabel") == board

    player.visit("deal/easy/2027-01-04")
    player.hurry(control("playDeal"), ".verdict")
    play_as(player, "level:7")
    player.hurry(control("shareDeal"), ".link")
    friend.go(player.each("#result-link", "element.value")[0])
    friend.shows("#app", f"scored {player.game().score().total}")
    friend.hurry(control("playDeal"), ".verdict")
    assert friend.stored()["draw"] == player.game().history[0].draw


def test_each_lesson_has_its_own_puzzles(player):
    player.visit("coach")
    player.hurry(control("game", "easy"), control("to", "lessons"))
    player.settle(".card")
    rules = limitx.rules_of_thumb("easy")
    assert player.each(".card > p") == [rule.text for rule in rules]
    player.hurry(control("to", "lesson/easy/3"))
    player.shows(".verdict", rules[2].text)
    (puzzle,) = limitx.puzzles("easy", lesson=3)
    player.hurry(control("move", puzzle.answers[0]), control("back"))
    player.shows("#app", "Puzzles: 1 solved")
