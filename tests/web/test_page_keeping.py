"""The games that the page keeps, takes in and shares."""

import json
from base64 import urlsafe_b64encode

import pytest

import limitx
from player import control, in_both_browsers
from positions import DATA, EXAMPLES, finished_game
from screens import first_moves, four_players

RELEASED = json.loads((DATA / "page-storage-1.json").read_text())


def listed(player):
    player.menu("dialog", "games")
    ids = player.each(".stored", "element.dataset.value")
    player.hurry(control("dialog"))
    return ids


def open_game(player, game_id):
    player.hurry(control("dialog", "menu"), control("dialog", "games"), control("open", game_id))


def link_to(contents):
    return "#game=" + urlsafe_b64encode(contents).decode()


@in_both_browsers
@pytest.mark.parametrize("stored", RELEASED, ids=["table", "practice"])
def test_what_the_first_release_stored_opens_whole(player, stored):
    player.run(
        "(all) => Object.entries(all).forEach((each) => localStorage.setItem(...each))", stored
    )
    player.reload()
    slots = [json.loads(stored[f"limitx.{slot}"]) for slot in ("current", "previous")]
    assert ("Hints on" in player.text("#bar")) == slots[0]["hints"]
    ids = listed(player)
    assert ids[0] == player.stored()["id"]
    for game_id, slot in zip(ids, slots, strict=True):
        open_game(player, game_id)
        assert player.game().with_notes(None) == limitx.loads(slot["file"])
        assert player.stored()["draw"] == slot["draw"]
        assert (f"seed {slot['seed']}" in player.text("#bar")) == (slot["seed"] is not None)

    player.menu("dialog", "games")
    player.hurry(control("doom", ids[0]), control("remove", ids[0]))
    player.reload()
    assert listed(player) == ids[1:]


@in_both_browsers
def test_every_game_stays_until_it_is_deleted(player):
    games = [first_moves(finished_game("easy", 1), 4), limitx.load(EXAMPLES / "levelx.json")]
    games += [limitx.load(EXAMPLES / "board.json"), four_players()]
    for game in games:
        player.upload(game)
    player.start("easy")
    player.reload()
    ids = listed(player)
    for game_id, game in zip(ids[:0:-1], games, strict=True):
        open_game(player, game_id)
        assert player.game() == game
    player.menu("dialog", "games")
    player.double_tap("doom", ids[1], 120)
    assert player.count(".stored") == 5
    player.hurry(control("remove", ids[1]), control("dialog"))
    assert listed(player) == [ids[0], *ids[2:]]


def test_a_set_up_outlasts_a_reload_cancel_and_another_tab(visit):
    player = visit()
    player.start("easy")
    player.type("1-2-3 A1")
    other = visit(beside=player)
    player.menu("beginSetUp")
    player.type("9-7-8 C3")
    other.type("5-6-4 E1")
    player.reload()
    set_up = player.stored()["id"]
    assert list(player.game().board) == ["A1", "C3"]
    player.tap("leaveSetUp")
    assert [turn.move for turn in player.game().history] == ["A1", "E1"]
    open_game(player, set_up)
    assert "Set-up" in player.text("#bar") and list(player.game().board) == ["A1", "C3"]


def test_a_tab_follows_another_and_never_rolls_it_back(visit):
    player = visit()
    player.start("easy")
    awake = visit(beside=player)
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    asleep = visit(beside=player, script=deaf)
    player.type("1-2-3 A1")
    awake.shows("#bar", "1 of 19")
    asleep.type("9-7-8 C3")
    asleep.shows("#bar", "1 of 19")
    assert "Another tab" in asleep.text("#message")
    assert asleep.game().history == (("1-2-3", "A1"),)


def test_practice_stays_practice_through_a_file_and_hints_stay_off(visit):
    player, friend = visit(), visit()
    player.start("easy", "practice", seed=12345678901234567890)
    player.type("A1")
    friend.start("limit")
    friend.tap("hints")
    friend.upload(player.download())
    assert "seed 12345678901234567890" in friend.text("#bar") and "Hints off" in friend.text("#bar")
    assert friend.stored()["draw"] == player.game().random_draw(12345678901234567890)


def test_a_link_adds_its_game_to_the_list(visit):
    player, friend = visit(), visit()
    player.start("levelx", "practice", seed=7, names=["<b>Jörg 🎲"])
    assert limitx.loads(player.stored()["file"]).started
    player.type("")
    player.menu("dialog", "share")
    as_it_stands, from_the_start = player.each(".link input", "element.value")
    friend.start("easy")
    for link, game in [(as_it_stands, player.game()), (from_the_start, player.game().start)] * 2:
        friend.page.goto(link)
        friend.until("!location.hash")
        assert friend.game() == game and "seed 7" in friend.text("#bar")
    assert len(listed(friend)) == 3 and "<b>Jörg 🎲" in friend.each(".holdings bdi")
    assert visit(url=as_it_stands).game() == player.game()


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("#game=%%%", "damaged"),
        (link_to(b'{"game": "easy", "moves": [["1-2'), "broken JSON"),
        (link_to(b'{"moves": [["<img src=x>", "A1"]]}'), "<img src=x>"),
        (link_to(b'{"notes": {"practice_seed": "-1"}}'), "a seed is"),
        (link_to(b" " * 70_000), "64 KB"),
    ],
    ids=["not base64", "cut short", "markup", "seed", "too long"],
)
def test_a_bad_link_is_refused_and_loses_nothing(player, address, fragment, cause):
    player.start("easy")
    player.type("1-2-3 A1")
    player.page.goto(address + fragment)
    player.shows("#message", cause)
    assert len(listed(player)) == len(player.game().history) == 1 and not player.count("img")


@in_both_browsers
def test_a_finished_review_is_kept_and_lists_each_players_mistakes(player):
    player.upload(four_players())
    player.tap("review")
    player.settle("#review-note:empty")
    first = player.text("#review-body")
    own = player.each("#review section", "element.querySelectorAll('li .rows').length")
    seats = [move.seat for move in limitx.review(player.game(), time=0).mistakes]
    assert own == [min(3, seats.count(seat)) for seat in range(4)] and min(own) > 1
    assert player.each("#review h3 bdi") == ["Ann", "Bob", "Cy", "Di"]
    assert player.count("#review .field.best") >= sum(own)
    player.reload()
    player.hold()
    player.tap("review")
    player.settle("#review-note:empty")
    assert player.text("#review-body") == first and not player.run("() => held.length")


def test_a_browser_that_stores_nothing_still_plays_and_says_so(visit):
    player = visit(script="Storage.prototype.setItem = () => { throw new Error('full'); }")
    player.start("easy")
    player.type("1-2-3 A1")
    assert "will not store" in player.text("#message")
    assert limitx.loads(player.download()).history == (("1-2-3", "A1"),)


def test_it_asks_for_lasting_storage_and_warns_once_in_safari(visit):
    player = visit(
        script="""Object.defineProperty(navigator, "vendor", {value: "Apple Computer, Inc."});
        navigator.storage.persist = async () => !(window.asked = true);"""
    )
    player.start("easy")
    player.shows("#message", "after a week")
    assert player.run("() => window.asked")
    player.start("limit")
    assert not player.count("#message")
