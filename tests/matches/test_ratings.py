import pytest

from minesweeper.api.streams.workers import RATE
from minesweeper.engine.rules import Difficulty
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.storage.matches import ratings as stored_ratings
from minesweeper.storage.matches.ratings import Rating
from tests.support.api.client import expect, invalid, refused
from tests.support.api.matches import (
    act,
    begin,
    column,
    duel,
    path,
    play,
    quick,
    ratings,
    read,
    safe_moves,
)
from tests.support.api.moderator import set_banned
from tests.support.api.site import MINUTE, SECOND, ms


def test_two_strangers_are_paired_by_difficulty(site, ada, bob, cy):
    waiting = quick(ada)
    assert (waiting["status"], waiting["rated"], waiting["seats"]) == ("waiting", True, 2)
    refused(cy.post(path(waiting, "join")), 403, "forbidden")
    assert quick(cy, difficulty="expert")["status"] == "waiting"
    paired = quick(bob)
    assert (paired["id"], paired["status"]) == (waiting["id"], "countdown")
    site.now += MINUTE
    assert [quick(guest)["id"] for guest in (ada, bob)] == [waiting["id"]] * 2
    act(ada, paired, "leave")
    assert quick(bob)["id"] != waiting["id"]


def test_a_place_is_kept_only_while_it_is_renewed(site, ada, bob):
    waiting = quick(ada)
    for _ in range(3):
        site.now += 30 * SECOND - 1
        assert quick(ada)["id"] == waiting["id"]
    site.now += 30 * SECOND
    other = quick(bob)
    assert (other["status"], read(ada, waiting)["status"]) == ("waiting", "cancelled")
    assert quick(ada)["id"] == other["id"]


def test_nobody_is_paired_with_one_who_gave_up_waiting(ada, bob):
    act(ada, quick(ada), "leave")
    assert quick(bob)["status"] == "waiting"


def test_a_duel_changes_both_ratings_once(site, ada, bob):
    match = duel(site, ada, bob)
    assert play(bob, match, *safe_moves(match))["rating_status"] == "pending"
    records = site.aws.take(RATE)
    assert len(records) == 1
    assert site.deliver(RATE, records * 3) == []
    assert site.aws.take(RATE) == []
    match = read(ada, match)
    loss, gain = column(match, "rating_change")
    assert (match["rating_status"], gain) == ("applied", -loss)
    assert gain > 0
    assert ratings(ada) == {"beginner": (1500 + loss, 1)}
    assert ratings(bob) == {"beginner": (1500 + gain, 1)}


def test_an_upset_counts_for_more_and_a_tie_draws_the_two_together(site, ada, bob):
    def change(loser):
        match = duel(site, ada, bob)
        if loser:
            act(loser, match, "leave")
        site.now += 3 * MINUTE
        read(ada, match)
        site.settle()
        return column(read(ada, match), "rating_change")[0]

    first, expected = change(loser=bob), change(loser=bob)
    tie, upset = change(loser=None), change(loser=ada)
    assert first > expected > 0 > tie > upset
    assert ratings(ada) == {"beginner": (1500 + first + expected + tie + upset, 4)}


def test_a_private_match_changes_no_rating(site, ada, bob):
    match = act(ada, begin(site, ada, bob), "leave")
    site.settle()
    assert (read(ada, match), match["rating_status"], ratings(bob)) == (match, None, {})


@pytest.mark.parametrize("cause", ["script", "script that stops short", "winner", "loser"])
def test_nor_does_a_flagged_winner_or_a_banned_player(site, ada, bob, cause):
    match = duel(site, ada, bob, difficulty="intermediate")
    moves = [(*move, 3000) for move in safe_moves(match)]
    if cause.startswith("script"):
        play(ada, match, *(moves if cause == "script" else moves[:-1]))
        site.now += 10 * MINUTE
    else:
        set_banned(site.backend, (ada if cause == "winner" else bob).id, True)
        act(bob, match, "leave")
    assert read(ada, match)["result"]["winner_id"] == ada.id
    site.settle()
    match = read(ada, match)
    assert (match["rating_status"], column(match, "rating_change")) == ("void", [None, None])
    assert ratings(ada) == ratings(bob) == {}


def test_the_ladder_takes_five_matches(site, ada, bob):
    for _ in range(5):
        assert expect(site.http.get("/v1/ratings/beginner")) == {"entries": [], "cursor": None}
        act(ada, duel(site, ada, bob), "leave")
        site.settle()
    assert expect(site.http.get("/v1/ratings/beginner"))["entries"] == [
        {"rank": rank, "player": guest.session["player"], "rating": rating, "matches": 5}
        for rank, guest in ((1, bob), (2, ada))
        for rating, _ in ratings(guest).values()
    ]
    assert expect(site.http.get("/v1/ratings/expert"))["entries"] == []
    assert "difficulty" in invalid(site.http.get("/v1/ratings/custom"))


@pytest.mark.parametrize("limit", [1, 2, 50])
def test_equal_ratings_share_a_rank_and_banned_players_have_none(site, ada, limit):
    guests = []
    for mean in [*[2000] * 10, 1700, 1600, 1600.2, 1600, 900, -20]:
        guests.append(site.guest())
        rating = Rating(mean, 100, 5)
        write = stored_ratings.replacing(guests[-1].id, Difficulty.EXPERT, Rating(), rating)
        site.backend.db.write(write)
    for guest in guests[:10]:
        set_banned(site.backend, guest.id, True)

    def ladder():
        entries = ada.pages("/v1/ratings/expert", "entries", limit=limit)
        return [(entry["rank"], entry["rating"]) for entry in entries]

    assert ladder() == [(1, 1700), *[(2, 1600)] * 3, (5, 900), (6, -20)]
    set_banned(site.backend, guests[0].id, False)
    assert ladder()[:2] == [(1, 2000), (2, 1700)]


def test_rebuild_rates_the_duels_that_the_stream_missed_and_no_other(site, ada, bob):
    act(ada, duel(site, ada, bob), "leave")
    site.settle()
    act(ada, duel(site, ada, bob), "leave")
    site.aws.take(RATE)
    duel(site, ada, bob)
    site.now += 3 * MINUTE
    running = duel(site, ada, bob, difficulty="expert")
    assert rebuild(site.backend).duels_rated == 2
    rated = ratings(ada)
    site.settle()
    assert rebuild(site.backend).duels_rated == 0
    assert (ratings(ada), rated["beginner"][1], read(ada, running)) == (rated, 3, running)


def test_a_duel_that_runs_out_unread_is_rated_when_its_deadline_expires(site, ada, bob):
    match = duel(site, ada, bob)
    play(ada, match, safe_moves(match)[0])
    expires = ms(match["ends_at"]) + MINUTE
    assert [item for item in site.items("matches") if item["sk"]["S"] == "deadline"] == [
        {
            "f": {"N": "1"},
            "pk": {"S": f"match#{match['id']}"},
            "sk": {"S": "deadline"},
            "x": {"N": str(expires // 1000)},
        }
    ]
    site.now = expires + SECOND
    site.aws.expire(site.now)
    site.settle()
    [(won, once)], [(lost, _)] = ratings(ada).values(), ratings(bob).values()
    assert (won > 1500 > lost, once) == (True, 1)


def test_the_deadline_of_a_duel_that_was_rated_changes_nothing(site, ada, bob):
    match = act(ada, duel(site, ada, bob), "leave")
    site.settle()
    before = ratings(ada), read(ada, match)["revision"]
    site.now += 5 * MINUTE
    site.aws.expire(site.now)
    site.settle()
    assert (ratings(ada), read(ada, match)["revision"]) == before
