"""What was stored in format 1 opens whole, and play goes on from it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from minesweeper.api.streams.workers import RECORD
from minesweeper.service.cursors import write_cursor
from minesweeper.service.hold_times import HoldTimes
from minesweeper.service.moderation import review_queue, rulings
from minesweeper.service.personal_data.rebuild import RebuildSummary, rebuild
from minesweeper.service.scores.review_stored import apply_review, plan_review
from minesweeper.storage.games.stored_game import GAME, WinStatus
from minesweeper_app.cli import app
from tests.support.api.client import Guest, clearing, expect, refused
from tests.support.games.replays import verdicts

FIXTURES = Path(__file__).with_name("fixtures")
ITEMS = json.loads((FIXTURES / "format-1-items.json").read_text())
THEN = json.loads((FIXTURES / "format-1-replies.json").read_text())
LIVE = THEN["games"]["live"]


def put(site, table, item):
    request = json.dumps({"TableName": site.aws.settings.tables[table], "Item": item})
    assert site.aws.answer("DynamoDB_20120810.PutItem", request.encode())[0] == 200


def restore(site):
    site.now = THEN["now"]
    for table, items in ITEMS.items():
        for item in items:
            put(site, table, item)


@pytest.fixture
def ada(site):
    restore(site)
    site.settle()
    session = site.http.post("/v1/tokens", json={"refresh_token": THEN["refresh_token"]})
    return Guest(site.http, session=expect(session))


def holds(now, then):
    """Replies may have gained fields since."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_games_players_and_boards_read_as_they_did(site, ada):
    for game in THEN["games"].values():
        assert holds(ada.resume(game), game)
    assert (len(ada.games()), len(ada.games("finished"))) == (2, 3)
    assert holds(expect(ada.get("/v1/me")), THEN["profile"])
    assert holds(site.board(period="daily"), THEN["board"])
    assert expect(site.sign_in("ada"))["player"]["id"] == ada.id
    assert [win.id for win, _ in review_queue.flagged_wins(site.backend, 9)] == [THEN["flagged"]]
    # Format 1 had no best 3BV a second in the stats.
    assert rebuild(site.backend) == RebuildSummary(games_read=5, players_repaired=2)


def test_retries_of_requests_from_before_the_upgrade_are_recognised(ada):
    assert ada.play(LIVE | {"version": 1}, ("reveal", 0, 0))["opened"] == THEN["last_opened"]
    order = {"difficulty": "expert"}
    again = ada.request("POST", "/v1/games", json=order, headers={"idempotency-key": "live"})
    assert expect(again, 201)["id"] == LIVE["id"]


def test_live_games_are_played_to_a_win_and_the_board_follows(site, ada):
    site.now += 100_000
    undealt = THEN["games"]["undealt"]
    assert ada.play(undealt, *clearing(undealt, "undealt"))["status"] == "won"
    assert (
        ada.play(LIVE, ("unflag", 15, 29), *clearing(LIVE, "live"))["result"]["time_ms"] == 100_000
    )

    site.win(site.guest("Cat"), 4500)
    site.settle()
    assert site.ranking() == [(1, "Ada", 4321), (2, "Cat", 4500), (3, "Bob", 5000)]
    rulings.rule_on(site.backend, THEN["games"]["removed"]["id"], WinStatus.APPROVED)
    assert (site.ranking()[0], site.board()["total"]) == ((1, "Ada", 1000), 3)


def test_replays_are_served_and_verified_as_they_were(ada):
    file = FIXTURES / "format-1-replays.jsonl"
    for replay in map(json.loads, file.read_text().splitlines()[:2]):
        assert holds(expect(ada.get(f"/v1/games/{replay['id']}/replay")), replay)
    verified = CliRunner().invoke(app, ["verify", "--json", str(file)])
    verdicts = [json.loads(line) for line in verified.stdout.splitlines()]
    assert verified.exit_code == 0
    assert [verdict["board_verified"] for verdict in verdicts] == [True, None, True]


def test_a_game_that_was_under_way_has_no_arrivals_and_verifies(site, ada):
    site.now += 100_000
    game = ada.play(LIVE, ("unflag", 15, 29), *clearing(LIVE, "live"))
    replay = expect(ada.get(f"/v1/games/{game['id']}/replay"))
    assert {move["at_ms"] for move in replay["moves"]} == {None}
    assert [(v["ok"], v["board_verified"]) for v in verdicts(replay)] == [(True, True)]


def test_entries_gain_their_3bv_in_a_rebuild_and_old_cursors_page_on(site):
    restore(site)
    site.aws.take(RECORD)
    first = next(i for i in ITEMS["scores"] if i.get("o", {}).get("S", "").startswith("00004321"))
    cursor = write_cursor("beginner#classic#all", f"0/{first['o']['S']}")
    for bbbv in (None, THEN["games"]["removed"]["result"]["bbbv"]):
        assert [entry["bbbv"] for entry in site.board()["entries"]] == [bbbv] * 2
        assert site.ranking(cursor=cursor) == [(2, "Bob", 5000)]
        rebuild(site.backend)


def test_a_review_holds_wins_that_were_stored_before_holding(site):
    restore(site)
    backend = replace(site.backend, hold_under=HoldTimes(beginner=4500))
    apply_review(backend, plan_review(backend).verdicts)
    assert site.ranking() == [(1, "Bob", 5000)]


LATER = 99


def from_a_later_release(site, table):
    for item in site.items(table):
        put(site, table, item | {"f": {"N": str(LATER)}})
    return site.everything()


@pytest.mark.parametrize(
    ("table", "method", "path", "body"),
    [
        ("games", "GET", "/v1/games/{id}", None),
        ("games", "GET", "/v1/games", None),
        ("games", "DELETE", "/v1/games/{id}", None),
        ("games", "POST", "/v1/games/{id}/flag", {"version": 2, "row": 9, "col": 9}),
        ("players", "GET", "/v1/me", None),
        ("players", "PATCH", "/v1/me", {"name": "New"}),
        ("players", "DELETE", "/v1/me", None),
        ("players", "POST", "/v1/games", None),
        ("players", "POST", "/v1/players", None),
        ("scores", "GET", "/v1/me", None),
        ("scores", "GET", "/v1/leaderboards/beginner", None),
    ],
)
def test_an_item_of_a_newer_format_is_refused_and_left_alone(site, ada, table, method, path, body):
    before = from_a_later_release(site, table)
    problem = refused(ada.request(method, path.format(**LIVE), json=body), 503, "unavailable")
    assert f"format {LATER}" in problem["detail"]
    assert site.everything() == before


def test_a_new_format_of_game_leaves_the_other_items_readable(site, ada):
    site.win(ada, 4000)
    site.settle()
    assert GAME.number in {int(item["f"]["N"]) for item in site.items("games")}
    ranking = site.ranking()
    from_a_later_release(site, "games")
    assert (expect(ada.get("/v1/me"))["id"], site.ranking()) == (ada.id, ranking)


def test_the_consumer_fails_a_record_rather_than_overwrite_a_newer_format(site, ada):
    site.win(ada, 100)
    before = from_a_later_release(site, "scores")
    assert len(site.deliver(RECORD, site.aws.take(RECORD))) == 1
    assert site.everything() == before
