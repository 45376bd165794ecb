from minesweeper.engine.rules import Difficulty
from minesweeper.service.matches import entrants
from minesweeper.service.matches.seats import deal_from
from tests.support.api.client import expect, refused
from tests.support.api.matches import (
    act,
    beat,
    begin,
    column,
    create,
    duel,
    finish,
    names,
    path,
    play,
    quick,
    ratings,
    read,
    remove,
    safe_moves,
)
from tests.support.api.moderator import Moderator
from tests.support.api.site import MINUTE


def test_an_erased_players_seats_stay_without_them(site, ada, bob, cy, monkeypatch):
    monkeypatch.setattr(entrants, "MATCHES_PER_PASS", 2)
    for _ in range(5):
        won = beat(site, ada, bob)
        site.settle()
    hosted, joined = create(ada, seats=3), create(bob, seats=3)
    act(bob, hosted, "join"), act(ada, joined, "join")
    waiting, running = quick(cy, difficulty="expert"), duel(site, ada, bob)
    rating = ratings(bob)

    expect(ada.delete("/v1/me"), 202)
    refused(ada.post("/v1/matches"), 401, "unauthorized")
    refused(ada.post(path(create(cy), "join")), 401, "unauthorized")
    assert len(expect(site.http.get("/v1/ratings/beginner"))["entries"]) == 1
    expect(cy.delete("/v1/me"), 202)
    site.settle()

    stored = str(site.items("matches"))
    assert (ada.id in stored, "'Ada'" in stored) == (False, False)
    won = read(bob, won)
    assert (names(won), column(won, "place")) == ([None, "Bob"], [1, 2])
    assert (won["host_id"], won["result"]["winner_id"]) == (None, None)
    replays = expect(bob.get(path(won, "replays")))["replays"]
    assert [replay["player"]["name"] for replay in replays] == ["Bob"]
    assert [read(bob, match)["status"] for match in (hosted, waiting)] == ["cancelled"] * 2
    assert names(read(bob, joined)) == ["Bob"]
    running = read(bob, running)
    assert (running["result"]["winner_id"], running["rating_note"]) == (bob.id, "ineligible")
    assert ratings(bob) == rating
    assert "me" not in expect(site.http.get(path(won)))


def test_a_rename_the_export_and_erasure_reach_kept_seats_and_removals(
    site, ada, bob, cy, monkeypatch
):
    monkeypatch.setattr(entrants, "MATCHES_PER_PASS", 1)
    kept = act(bob, last := finish(site, bob, ada, cy), "rematch")
    act(ada, barred := create(bob, seats=3), "join")
    expect(remove(bob, barred, ada))
    exported = expect(ada.get("/v1/me/export"))["data"]["lobbies"]
    assert exported == [{"match_id": it["id"]} for it in (barred, kept)]
    assert ada.id not in str(expect(bob.get("/v1/me/export")))

    Moderator(site.http, site.backend).rule("rename", ada, name="Renamed")
    site.settle()
    assert [it["name"] for it in read(bob, kept)["awaited"]] == ["Renamed", "Cy"]

    expect(ada.delete("/v1/me"), 202)
    site.settle()
    stored = str(site.items("matches"))
    assert (ada.id in stored, "Renamed" in stored) == (False, False)
    act(bob, kept, "leave")
    assert act(cy, last, "rematch")["seats"] == 2


def test_a_forced_rename_reaches_every_seat_and_disturbs_no_game(site, ada, bob, monkeypatch):
    monkeypatch.setattr(entrants, "MATCHES_PER_PASS", 2)
    ended = act(bob, begin(site, ada, bob), "leave")
    create(ada)
    running = begin(site, bob, ada)
    Moderator(site.http, site.backend).rule("rename", ada)
    site.settle()
    name = expect(ada.get("/v1/me"))["name"]
    assert "'Ada'" not in str(site.items("matches"))
    assert read(bob, ended)["revision"] > ended["revision"]
    assert expect(bob.get(path(ended, "replays")))["replays"][0]["player"]["name"] == name
    won = play(ada, running, *safe_moves(running))
    assert (names(won), won["result"]["winner_id"]) == (["Bob", name], ada.id)


def test_the_export_has_every_match_and_rating_but_no_secret_of_a_live_one(
    site, ada, bob, monkeypatch
):
    monkeypatch.setattr("minesweeper.api.personal_data.export.PAGE_RECORDS", 2)
    monkeypatch.setattr("minesweeper.api.personal_data.exported_matches._MATCHES_PER_READ", 1)
    made = [beat(site, ada, bob) for _ in range(4)]
    site.settle()
    secret = deal_from(Difficulty.BEGINNER, "the-secret-seed").setup.seed
    made.append(begin(site, ada, bob, seed=secret))
    pages, cursor = [], {}
    while not pages or cursor["cursor"]:
        pages.append(expect(ada.get("/v1/me/export", **cursor)))
        cursor = {"cursor": pages[-1]["cursor"]}
    live, *ended = found = [match for page in pages for match in page["data"].get("matches", [])]
    assert [match["id"] for match in found] == [match["id"] for match in made[::-1]]
    assert {tuple(names(match)) for match in found} == {("Ada",)}
    assert {match["replay"]["player"]["id"] for match in ended} == {ada.id}
    assert (live["replay"], secret in str(pages)) == (None, False)
    assert pages[0]["data"]["profile"][0]["ratings"][0]["matches"] == 4


def test_the_export_has_the_result_and_replay_of_a_match_that_ran_out_unread(site, ada, bob):
    match = begin(site, ada, bob)
    play(ada, match, safe_moves(match)[0])
    site.now += 3 * MINUTE
    [exported] = expect(ada.get("/v1/me/export"))["data"]["matches"]
    assert (exported["status"], len(exported["replay"]["moves"])) == ("finished", 2)
    assert exported["result"] == read(bob, match)["result"]
