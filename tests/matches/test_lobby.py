import pytest

from minesweeper.engine.randomness import commitment
from minesweeper.service.matches import lobby
from tests.support.api.client import expect, invalid, refused
from tests.support.api.matches import (
    SEED,
    act,
    begin,
    create,
    names,
    path,
    quick,
    read,
    remove,
    send,
)
from tests.support.api.site import DAY, HOUR, MINUTE, SECOND, ms


def test_a_new_match_waits_with_its_host(site, ada):
    site.next_seed = SEED
    reply = ada.post("/v1/matches")
    match = expect(reply, 201)
    assert reply.headers["location"] == path(match)
    expected = {
        "status": "waiting",
        "difficulty": "beginner",
        "rows": 9,
        "cols": 9,
        "mines": 10,
        "seats": 2,
        "rated": False,
        "show_boards": False,
        "host_id": ada.id,
        "next_id": None,
        "commitment": commitment(SEED),
        "starts_at": None,
        "ends_at": None,
        "result": None,
    }
    assert expected.items() <= match.items()
    assert (ms(match["now"]), match["me"]["board"], names(match)) == (site.now, None, ["Ada"])
    assert "me" not in expect(site.http.get(path(match)))


@pytest.mark.parametrize(
    "order", [{"seats": 1}, {"seats": 9}, {"difficulty": "custom"}, {"show_boards": "maybe"}]
)
def test_a_bad_order_names_its_field(ada, order):
    assert invalid(ada.post("/v1/matches", **order)).keys() == order.keys()


def test_an_idempotency_key_gives_one_match_until_that_expires(site, ada, bob):
    def ask(guest):
        guest.refresh()
        return expect(guest.request("POST", "/v1/matches", headers={"idempotency-key": "k"}), 201)

    first = ask(ada)
    assert ask(ada) == first
    assert ask(bob)["id"] != first["id"]
    site.now += 91 * DAY
    again = ask(ada)
    assert (again["status"], ms(again["created_at"])) == ("waiting", site.now)
    assert ada.pages("/v1/matches", "matches") == [again]


def test_matches_count_against_the_limit_on_new_games(ada, monkeypatch):
    from minesweeper.service.games import start

    monkeypatch.setattr(start, "GAMES_PER_PLAYER", start.GAMES_PER_PLAYER._replace(uses=3))
    ada.start(), create(ada), quick(ada)
    assert quick(ada)["status"] == "waiting"
    refused(ada.post("/v1/matches"), 429, "rate_limited")
    refused(ada.post("/v1/games"), 429, "rate_limited")


def test_the_last_seat_starts_the_countdown(site, ada, bob, cy):
    match = create(ada)
    joined = act(bob, match, "join")
    assert (joined["status"], ms(joined["starts_at"])) == ("countdown", site.now + 5 * SECOND)
    assert ms(joined["ends_at"]) - ms(joined["starts_at"]) == 180 * SECOND
    assert joined["revision"] > match["revision"]
    assert act(bob, match, "join") == joined
    assert names(refused(cy.post(path(match, "join")), 409, "match_full")["match"]) == [
        "Ada",
        "Bob",
    ]
    site.now += 5 * SECOND - 1
    assert refused(send(bob, match, ("flag", 0, 0)), 409, "not_started")["match"]["me"] == {
        "seat": 1,
        "version": 0,
        "board": None,
        "flags": 0,
        "moves_count": 1,
    }
    site.now += 1
    playing = read(bob, match)
    assert (playing["status"], playing["me"]["board"][4][4]) == ("playing", "0")


def test_at_first_only_the_host_starts_and_only_with_two(ada, bob, cy):
    match = create(ada, seats=4)
    refused(ada.post(path(match, "start")), 409, "not_started")
    act(bob, match, "join")
    for other in (bob, cy):
        refused(other.post(path(match, "start")), 403, "forbidden")
    started = act(ada, match, "start")
    assert (started["status"], act(ada, match, "start")) == ("countdown", started)
    refused(cy.post(path(match, "join")), 409, "match_full")


def test_leaving_without_resigning_frees_a_seat_but_spares_a_match_that_began(ada, bob):
    waiting = quick(ada)
    assert expect(ada.post(path(waiting, "leave"), resign=False))["status"] == "cancelled"
    quick(ada)
    duel = quick(bob)
    left = expect(ada.post(path(duel, "leave"), resign=False))
    assert (left["status"], left["revision"]) == ("countdown", duel["revision"])


def test_leaving_the_lobby_frees_the_seat_and_the_hosts_leaving_cancels(site, ada, bob, cy):
    match = create(ada, seats=4)
    act(bob, match, "join"), act(cy, match, "join")
    left = act(bob, match, "leave")
    assert (names(left), "me" in left, act(bob, match, "leave")) == (["Ada", "Cy"], False, left)
    assert bob.pages("/v1/matches", "matches") == []
    cancelled = act(ada, match, "leave")
    assert (cancelled["status"], cancelled["result"]) == ("cancelled", None)
    refused(bob.post(path(match, "join")), 409, "match_over")
    assert expect(site.http.get(path(match, "replays"))) == {"replays": []}


def test_a_waiting_match_is_cancelled_after_an_hour_and_kept_for_90_days(site, ada):
    match = create(ada)
    for wait, status in ((HOUR - 1, "waiting"), (1, "cancelled"), (90 * DAY - 1, "cancelled")):
        site.now += wait
        assert expect(site.http.get(path(match)))["status"] == status
    site.aws.expire(site.now)
    expect(site.http.get(path(match)))
    site.now += 1
    ada.refresh()
    refused(ada.get(path(match)), 404, "not_found")
    assert ada.pages("/v1/matches", "matches") == []
    site.aws.expire(site.now + 2 * HOUR)
    assert site.items("matches") == []


def test_anyone_seated_starts_a_minute_after_the_last_change_of_seats(site, ada, bob, cy):
    match, dee = create(ada, seats=5), site.guest("Dee")
    assert match["anyone_starts_at"] is None
    for change in (
        lambda: act(bob, match, "join"),
        lambda: act(cy, match, "join"),
        lambda: act(cy, match, "leave"),
        lambda: act(dee, match, "join"),
        lambda: expect(remove(ada, match, dee)),
    ):
        site.now += 50_000
        assert ms(change()["anyone_starts_at"]) == site.now + MINUTE
    site.now += MINUTE - 1
    act(bob, match, "join")
    assert "another 1 s" in refused(bob.post(path(match, "start")), 403, "forbidden")["detail"]
    site.now += 1
    refused(cy.post(path(match, "start")), 403, "forbidden")
    started = act(bob, match, "start")
    assert (started["status"], started["anyone_starts_at"]) == ("countdown", None)
    assert act(bob, match, "start") == started


def test_a_removed_player_loses_their_seat_for_good(site, ada, bob, cy):
    act(bob, match := create(ada, seats=3), "join")
    after = expect(remove(ada, match, bob))
    assert (names(after), after["removed_ids"], after["anyone_starts_at"]) == (
        ["Ada"],
        [bob.id],
        None,
    )
    assert expect(remove(ada, match, bob)) == after
    assert "removed" in refused(bob.post(path(match, "join")), 403, "forbidden")["detail"]
    assert (bob.pages("/v1/matches", "matches"), "me" in read(bob, match)) == ([], False)
    act(cy, match, "join")
    assert act(ada, match, "start")["removed_ids"] == read(ada, match)["removed_ids"] == []


def test_only_the_host_removes_only_another_player_and_only_in_the_lobby(
    site, ada, bob, cy, monkeypatch
):
    act(bob, match := create(ada, seats=3), "join")
    for other in (bob, cy):
        refused(remove(other, match, bob), 403, "forbidden")
    assert "player_id" in invalid(remove(ada, match, ada))
    assert "player_id" in invalid(ada.post(path(match, "remove")))
    refused(remove(ada, match, cy), 404, "not_found")
    with monkeypatch.context() as patch:
        patch.setattr(lobby, "MAX_REMOVED", 0)
        assert "new link" in refused(remove(ada, match, bob), 403, "forbidden")["detail"]
    act(ada, match, "start")
    assert names(refused(remove(ada, match, bob), 409, "game_in_progress")["match"]) == [
        "Ada",
        "Bob",
    ]
    act(bob, match, "leave")
    refused(remove(ada, match, bob), 409, "match_over")


def test_the_list_is_newest_first_and_matches_are_not_games(site, ada, bob):
    made = [create(ada)["id"] for _ in range(4)]
    site.now += 1
    made.append(begin(site, bob, ada)["id"])
    act(ada, {"id": made[-1]}, "leave")
    site.settle()
    assert [match["id"] for match in ada.pages("/v1/matches", "matches", limit=2)] == made[::-1]
    cursor = expect(ada.get("/v1/matches", limit=1))["cursor"]
    assert "cursor" in invalid(bob.get("/v1/matches", cursor=cursor))
    assert (ada.games(), ada.games("finished"), ada.stats(), bob.stats()) == ([], [], {}, {})
