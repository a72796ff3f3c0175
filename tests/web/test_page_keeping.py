"""The games that the page keeps, takes in and shares."""

import json
from base64 import urlsafe_b64encode

import pytest

import limitx
from player import control, in_all_browsers, in_both_browsers
from positions import DATA, EXAMPLES, finished_game
from screens import first_moves, four_players

FIRST_RELEASE = json.loads((DATA / "page-storage-1.json").read_text())
SECOND_RELEASE = json.loads((DATA / "page-storage-2.json").read_text())
STORE_AS_BEFORE = """async ({localStorage: texts, reviews = {}}) => {
    Object.entries(texts).forEach((each) => localStorage.setItem(...each));
    await new Promise((done) => (indexedDB.deleteDatabase("limitx").onsuccess = done));
    const opening = indexedDB.open("limitx");
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("reviews");
        Object.entries(reviews).forEach(([id, review]) => store.put(review, id));
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
}"""


def listed(player):
    player.visit("games", ".stored, .quiet")
    return player.each(".stored", "element.dataset.key.slice(5)")


def open_game(player, game_id):
    player.visit("games")
    player.hurry(control("open", game_id))
    player.settle("#dock, #result")


def link_to(contents):
    return "#game=" + urlsafe_b64encode(contents).decode()


@in_both_browsers
@pytest.mark.parametrize("stored", FIRST_RELEASE, ids=["table", "practice"])
def test_what_the_first_release_stored_opens_whole(player, stored):
    player.run(STORE_AS_BEFORE, {"localStorage": stored})
    player.reload()
    slots = [json.loads(stored[f"limitx.{slot}"]) for slot in ("current", "previous")]
    assert slots[0]["hints"] in [note["value"] for note in player.all_stored("notes")]
    ids = listed(player)
    for game_id, slot in zip(ids, slots, strict=True):
        open_game(player, game_id)
        assert player.game().with_notes(None) == limitx.loads(slot["file"])
        assert player.stored()["draw"] == slot["draw"]
        assert player.count(".verdict") == (slot["seed"] is not None)

    player.visit("games")
    player.hurry(control("doom", ids[0]), control("remove", ids[0]))
    player.reload()
    assert listed(player) == ids[1:]


@in_all_browsers
def test_what_the_second_release_stored_opens_whole(player):
    texts = SECOND_RELEASE["localStorage"]
    records = [json.loads(text) for key, text in texts.items() if key.startswith("limitx.game.")]
    player.run(STORE_AS_BEFORE, SECOND_RELEASE)
    player.reload()
    assert listed(player) == [each["id"] for each in sorted(records, key=lambda r: -r["stamp"])]
    for record in records:
        open_game(player, record["id"])
        kept = player.stored()
        assert all(kept[key] == record[key] for key in ("file", "draw", "picked", "stamp", "setUp"))
        assert ("Set-up" in player.text("#bar")) == bool(record["setUp"])
    player.hold("review|grade")
    for game_id, kept in SECOND_RELEASE["reviews"].items():
        player.visit(f"review/{game_id}", "#review-note:empty")
        mistakes = [each["summary"] for seat in kept["review"]["costliest"] for each in seat]
        assert player.each(".mistakes li > p:first-of-type") == mistakes != []
        assert player.count(".mistakes :is(.boards, .rows)") == len(mistakes)
    (undone,) = (record for record in records if record["undone"])
    open_game(player, undone["id"])
    player.hurry(*[control("redo")] * len(undone["undone"]))
    assert player.game().history == limitx.loads(undone["undone"][0]["file"]).history


def test_an_entry_that_cannot_be_read_is_shown_and_can_be_downloaded(player):
    refused = json.dumps({"id": "b", "stamp": 1, "file": '{"game": "easy", "bord": {}}'})
    texts = {"limitx.game.a": '{"file": "cut sho', "limitx.game.b": refused}
    player.run(STORE_AS_BEFORE, {"localStorage": texts})
    player.reload()
    player.visit("games", ".summary .fault")
    assert player.download(control("download", "a")) == b'{"file": "cut sho'
    assert b"bord" in player.download(control("download", "b"))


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
    assert listed(player) == ids
    assert player.each(".winner") == ["Winner: Cy"] and player.count(".thumb > *") == 5
    player.double_tap("doom", ids[1], 120)
    assert player.count(".stored") == 5
    player.hurry(control("remove", ids[1]))
    assert listed(player) == [ids[0], *ids[2:]]
    for wish, count in [
        ({"#filter-game": "easy"}, 2),
        ({"#filter-game": "", "#filter-name": "bLu"}, 1),
    ]:
        player.fill(wish)
        assert player.count(".stored") == count


def test_a_backup_restores_everything_and_is_read_by_review(visit, cli, tmp_path):
    player, friend = visit(), visit()
    for game in (four_players(), finished_game("easy", 1)):
        player.upload(game)
    player.fill({"#me": "0"})
    player.hurry("#grade p", ".next-steps .primary", "#review-note:empty")
    player.start("limit")
    player.type("12-11-10")
    player.visit("games", ".stored")
    names = []
    for game_id in listed(player):
        with player.page.expect_download() as download:
            player.hurry(control("download", game_id))
        names.append(download.value.suggested_filename)
    assert len(set(names)) == 3
    backup = player.download(control("backUp"))

    friend.start("levelx")
    for said in ("Restored 3 games", "were here already"):
        friend.upload(backup)
        friend.shows("#message", said)
    assert all(each in friend.all_stored() for each in player.all_stored())
    assert len(friend.all_stored()) == 4 and len(friend.all_stored("reviews")) == 1
    friend.visit("progress", "#level")
    assert friend.text("#level").startswith("Level")

    (tmp_path / "backup.jsonl").write_bytes(backup)
    done = cli("review", tmp_path / "backup.jsonl", "--depth", 1, "--threads", 1)
    assert done.status == 0 and all(f"1 game of {n}" in done.out for n in ("easy", "levelx"))


def test_a_backup_that_was_cut_short_gives_the_games_that_are_left(visit):
    player, friend = visit(), visit()
    games = [four_players(), finished_game("easy", 1)]
    for game in games:
        player.upload(game)
    player.visit("games", ".stored")
    backup = player.download(control("backUp"))
    friend.upload(backup[: backup.rindex(b'{"_backup":"games"') + 40])
    friend.shows("#message", "Restored 2 games; all that was here is kept. 1 line could not")
    assert {limitx.loads(each["file"]) for each in friend.all_stored()} == set(games)


def test_hundreds_of_games_are_restored_and_listed_by_the_page(player):
    record = {"draw": None, "picked": [], "undo": [], "redo": [], "found": {}, "finished": True}
    games = (finished_game("limit", 1).with_notes(number) for number in range(300))
    lines = [
        {
            "_backup": "games",
            "key": f"g{n}",
            "value": record | {"id": f"g{n}", "stamp": n, "file": f},
        }
        for n, f in enumerate(map(limitx.dumps, games))
    ]
    player.page.set_input_files(
        "#upload",
        {
            "name": "backup.jsonl",
            "mimeType": "text/plain",
            "buffer": "\r\n".join([*map(json.dumps, lines), '{"cut']).encode("utf-8-sig"),
        },
    )
    player.shows("#message", "Restored 300 games; all that was here is kept. 1 line could not")
    player.hurry(control("more"))
    assert player.count(".stored") == 40 and "300 games" in player.text("#bar")


def test_a_set_up_outlasts_a_reload_and_another_tab(visit):
    player = visit()
    player.start("easy")
    player.type("1-2-3 A1")
    other = visit(beside=player, url=player.page.url)
    player.menu("setUp")
    player.type("9-7-8 C3")
    other.type("5-6-4 E1")
    player.reload()
    assert "Set-up" in player.text("#bar") and list(player.game().board) == ["A1", "C3"]
    assert [turn.move for turn in other.game().history] == ["A1", "E1"]


def test_two_tabs_start_two_games_and_follow_a_deletion(visit):
    player = visit()
    other = visit(beside=player)
    for tab in (player, other):
        tab.start("easy")
    doomed = other.stored()["id"]
    assert player.stored()["id"] != doomed
    player.visit("games")
    player.hurry(control("doom", doomed), control("remove", doomed))
    other.shows("#app", "has been deleted")
    assert not other.count(control("download"))


def test_a_tab_follows_another_and_neither_loses_a_move(visit):
    player = visit()
    player.start("easy")
    awake = visit(beside=player, url=player.page.url)
    deaf = "BroadcastChannel.prototype.addEventListener = () => {}"
    asleep = visit(beside=player, url=player.page.url, script=deaf)
    player.type("1-2-3 A1")
    awake.shows("#bar", "1 of 19")
    asleep.type("9-7-8 C3")
    asleep.shows("#message", "Another tab")
    asleep.shows("#bar", "1 of 19")
    assert asleep.game().history == (("9-7-8", "C3"),)
    assert player.game().history == (("1-2-3", "A1"),) and len(player.all_stored()) == 2


def test_practice_stays_practice_through_a_file(visit):
    player, friend = visit(), visit()
    player.start("easy", "practice", seed=12345678901234567890)
    player.hurry(control("hints"), control("move", "A1"))
    friend.upload(player.download())
    friend.hurry(control("menu"))
    friend.shows("#menu", "level 3, seed 12345678901234567890")
    assert friend.stored()["draw"] == player.game().random_draw(12345678901234567890)
    assert (player.stored()["me"], friend.stored()["me"]) == (0, None)


def test_a_link_adds_its_game_to_the_list(visit):
    player, friend = visit(), visit()
    player.start("levelx", "practice", seed=7)
    assert limitx.loads(player.stored()["file"]).started
    player.hurry(control("hints"), ".move.best")
    player.menu("share")
    player.settle(".link")
    as_it_stands, from_the_start = player.each(".link input", "element.value")
    friend.start("easy")
    for link, game in [(as_it_stands, player.game()), (from_the_start, player.game().start)] * 2:
        friend.page.goto(link)
        friend.until("location.hash.startsWith('#play')")
        assert friend.game() == game
    assert len(listed(friend)) == 3


@pytest.mark.parametrize(("name", "draw"), [("easy", "9-7-8"), ("levelx", "1,1,3,4")])
def test_a_link_carries_the_names_and_the_draw_in_hand(visit, name, draw):
    player = visit()
    player.start(name, names=["<b>Jörg 🎲", "Bob"])
    player.type(draw)
    player.menu("share")
    player.settle(".link")
    friend = visit(url=player.each("#game-link", "element.value")[0])
    friend.settle(".held")
    assert friend.game() == player.game() and friend.stored()["draw"] == draw


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("#game=%%%", "damaged"),
        (link_to(b'{"game": "easy", "moves": [["1-2'), "The link is cut short"),
        (link_to(b'{"moves": [["<img src=x>", "A1"]]}'), "<img src=x>"),
        (link_to(b'{"notes": {"practice_seed": "-1"}}'), "a seed is"),
        (link_to(b"{}" + b" " * 70_000), "64 KB"),
    ],
    ids=["not base64", "cut short", "markup", "seed", "too long"],
)
def test_a_bad_link_is_refused_and_loses_nothing(player, address, fragment, cause):
    player.start("easy")
    player.type("1-2-3 A1")
    before = player.all_stored()
    player.page.goto(address + fragment)
    player.shows("#message", cause)
    assert player.all_stored() == before and not player.count("#app img, .notice img")


@in_both_browsers
def test_a_finished_review_is_kept_and_lists_each_players_mistakes(player):
    player.upload(four_players())
    player.hurry(".next-steps .primary")
    player.settle("#review-note:empty")
    first = player.text("#review")
    own = player.each("#review .mistakes", "element.querySelectorAll('li .rows').length")
    seats = [move.seat for move in limitx.review(player.game(), time=0).mistakes]
    assert own == [min(3, seats.count(seat)) for seat in range(4)] and min(own) > 1
    assert player.each("#review h3 bdi") == ["Ann", "Bob", "Cy", "Di"]
    assert player.count("#review .field.best") >= sum(own)
    player.visit("help")
    player.reload()
    player.hold("review")
    player.hurry(control("back"))
    player.settle("#review-note:empty")
    assert player.text("#review") == first and not player.run("() => held.length")


@pytest.mark.parametrize("broken", ["IDBObjectStore.prototype.put", "IDBFactory.prototype.open"])
def test_a_browser_that_stores_nothing_still_plays_and_says_so(visit, broken):
    player = visit(script=f"{broken} = () => {{ throw new Error('full'); }}")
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
