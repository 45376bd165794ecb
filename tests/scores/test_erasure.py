import json

from minesweeper.api.streams.workers import RECORD, SWEEP
from minesweeper.service.personal_data import erasure
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.service.scores.record_game import outcome_of
from minesweeper.storage.games import games
from minesweeper.storage.scores import outcomes
from tests.support.api.client import TWO_MINES, Guest, expect, refused
from tests.support.api.scoreboard import scores
from tests.support.api.site import DAY


def traces(site, guest):
    everything = [item for items in site.everything().values() for item in items]
    return [item for item in everything if guest.id in json.dumps(item)]


def test_erasure_shuts_the_player_out_at_once_and_leaves_nothing_behind(site, ada, bob):
    site.win(bob, 2000)
    site.settle()
    without_ada = scores(site)
    expect(site.sign_in("ada", refresh_token=ada.session["refresh_token"]))
    expect(site.sign_in("ada"))
    win = site.win(ada, 1000)
    site.win(ada, 300, seed="bot", difficulty="expert")
    ada.play(ada.start(layout=TWO_MINES), ("reveal", 0, 0))
    key = {"idempotency-key": "k"}
    expect(ada.request("POST", "/v1/games", headers=key), 201)
    site.settle()

    for _ in range(2):
        assert expect(ada.delete("/v1/me"), 202) is None
    for reply in (
        ada.post("/v1/games"),
        ada.request("POST", "/v1/games", headers=key),
        ada.get("/v1/me"),
        ada.request("PATCH", "/v1/me", json={"name": "Back"}),
        ada.get("/v1/leaderboards/beginner/me"),
        ada.post("/v1/tokens", refresh_token=ada.session["refresh_token"]),
    ):
        refused(reply, 401, "unauthorized")
    refused(site.http.get(f"/v1/games/{win['id']}/replay"), 404, "not_found")
    assert [name for _, name, _ in site.ranking()] == ["Bob"]

    site.settle()
    assert scores(site) == without_ada
    [tombstone] = traces(site, ada)
    assert set(tombstone) == {"pk", "sk", "f", "s", "x"}
    site.aws.expire(site.now + DAY)
    site.settle()
    expect(ada.delete("/v1/me"), 202)
    assert traces(site, ada) == []


def test_a_stream_record_still_on_its_way_brings_nothing_back(site, ada):
    site.win(ada, 1000)
    late = site.aws.take(RECORD)
    expect(ada.delete("/v1/me"), 202)
    assert site.deliver(RECORD, late) == []
    site.settle()
    site.aws.expire(site.now + DAY)
    assert site.deliver(RECORD, late) == []
    assert (site.items("scores"), site.items("games")) == ([], [])


def test_a_game_stored_just_after_the_sweep_goes_with_the_tombstone(site, ada):
    stored = games.load(site.backend.db, ada.start()["id"])
    expect(ada.delete("/v1/me"), 202)
    site.settle()
    games.create(site.backend.db, stored)
    site.aws.expire(site.now + DAY)
    site.settle()
    assert traces(site, ada) == []


def test_thousands_of_games_are_swept_in_bounded_passes(site, ada):
    db = site.aws.backend().db
    stored = games.load(db, site.win(ada, 1000)["id"])
    site.settle()
    for number in range(2000):
        copy = stored._replace(id=f"copy{number}", position=stored.position + 1 + number)
        games.create(db, copy)
        if number < 600:
            db.write(outcomes.put_outcome(outcome_of(copy)))
    site.aws.take(RECORD)

    expect(ada.delete("/v1/me"), 202)
    assert site.deliver(SWEEP, site.aws.take(SWEEP)) == []
    assert 1000 <= len(site.items("games")) <= 1501
    site.settle()
    assert (site.items("scores"), site.items("games")) == ([], [])


def test_an_erased_account_that_signs_in_before_the_sweep_is_a_new_player_for_good(site):
    first = Guest(site.http, session=expect(site.sign_in("ada")))
    expect(first.delete("/v1/me"), 202)
    second = expect(site.sign_in("ada"))["player"]
    site.settle()
    assert second["id"] != first.id
    assert expect(site.sign_in("ada"))["player"] == second


def test_a_rebuild_finishes_an_erasure_whose_record_never_arrived(site, ada):
    site.win(ada, 1000)
    site.settle()
    expect(ada.delete("/v1/me"), 202)
    site.aws.take(SWEEP)
    assert rebuild(site.backend).players_swept == 1
    assert (site.items("scores"), site.items("games")) == ([], [])
    assert rebuild(site.backend).players_swept == 0


def test_a_rebuild_reports_only_the_erased_players_who_had_something_left(site, ada, bob):
    expect(ada.delete("/v1/me"), 202)
    site.settle()
    expect(bob.delete("/v1/me"), 202)
    site.aws.take(SWEEP)
    assert [rebuild(site.backend).players_swept for _ in range(2)] == [1, 0]


def test_the_consumer_deletes_an_erased_players_game_before_any_sweep(site, ada):
    site.lose(ada)
    expect(ada.delete("/v1/me"), 202)
    assert site.deliver(RECORD, site.aws.take(RECORD)) == []
    assert site.items("games") == []


def test_more_tokens_than_one_pass_deletes_take_more_passes(site, ada, monkeypatch):
    monkeypatch.setattr(erasure, "ITEMS_PER_PASS", 2)
    for _ in range(4):
        expect(ada.post("/v1/tokens", refresh_token=ada.session["refresh_token"], fresh=True))
    expect(ada.request("DELETE", "/v1/me"), 202)
    assert not erasure.sweep(site.backend, ada.id)
    site.settle()
    assert [item["sk"]["S"] for item in traces(site, ada)] == ["profile"]
