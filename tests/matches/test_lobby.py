import pytest

from minesweeper.engine.randomness import commitment
from tests.support.api.client import expect, invalid, refused
from tests.support.api.matches import SEED, act, begin, column, create, path, quick, read, send
from tests.support.api.site import DAY, HOUR, SECOND, ms


def names(match):
    return [player["name"] for player in column(match, "player")]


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


def test_only_the_host_starts_and_only_with_two(ada, bob, cy):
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


def test_a_rematch_is_the_same_for_all_who_ask(site, ada, bob, cy):
    match = begin(site, ada, bob, difficulty="intermediate", show_boards=True)
    refused(bob.post(path(match, "rematch")), 409, "game_in_progress")
    act(ada, match, "leave")
    refused(cy.post(path(match, "rematch")), 403, "forbidden")
    following = act(bob, match, "rematch")
    assert (following["host_id"], following["status"]) == (bob.id, "waiting")
    assert (following["difficulty"], following["show_boards"]) == ("intermediate", True)
    assert following["commitment"] != match["commitment"]
    assert act(bob, match, "rematch") == following
    assert read(ada, match)["next_id"] == following["id"]
    joined = act(ada, match, "rematch")
    assert (joined["id"], joined["status"]) == (following["id"], "countdown")


def test_a_rematch_that_was_called_off_can_be_offered_again(site, ada, bob):
    match = begin(site, ada, bob)
    act(ada, match, "leave")
    called_off = act(bob, act(bob, match, "rematch"), "leave")
    following = act(ada, match, "rematch")
    assert act(bob, match, "rematch")["id"] == following["id"] != called_off["id"]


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
