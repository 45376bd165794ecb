import pytest

from minesweeper.api.streams.workers import RATE
from minesweeper.service.personal_data.rebuild import rebuild
from tests.support.api.client import expect, invalid
from tests.support.api.matches import (
    a_mine,
    act,
    beat,
    begin,
    column,
    duel,
    flag_once,
    play,
    ratings,
    read,
    safe_moves,
    set_rating,
    standing,
)
from tests.support.api.moderator import set_banned
from tests.support.api.site import MINUTE, SECOND, ms


def test_a_duel_changes_both_ratings_once(site, ada, bob):
    match = flag_once(duel(site, ada, bob), ada)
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
        match = flag_once(duel(site, ada, bob), ada, bob)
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


def test_a_tie_between_equals_moves_neither_rating(site, ada, bob):
    match = flag_once(duel(site, ada, bob), ada, bob)
    site.now += 3 * MINUTE
    assert read(ada, match)["result"]["winner_id"] is None
    site.settle()
    assert ratings(ada) == ratings(bob) == {"beginner": (1500, 1)}


@pytest.mark.parametrize("ending", ["mine", "cleared", "resigned", "timeout"])
def test_a_duel_in_which_one_player_never_moves_is_void(site, ada, bob, ending):
    match = duel(site, ada, bob)
    moves = {"mine": [a_mine(match)], "cleared": safe_moves(match)}
    play(bob, match, *moves.get(ending, safe_moves(match)[:1]))
    if ending == "resigned":
        act(ada, match, "leave")
    site.now += 3 * MINUTE
    read(ada, match)
    site.settle()
    assert standing(read(ada, match)) == ("void", "not_played")
    assert ratings(ada) == ratings(bob) == {}


def test_beating_newcomers_leads_no_higher_than_1700(site, ada, bob):
    for _ in range(6):
        beat(site, ada, site.guest())
        site.settle()
    assert ratings(ada) == {"beginner": (1700, 6)}

    for matches, rises in [(4, False), (5, True)]:
        set_rating(site, bob, 1700, matches)
        beat(site, ada, bob)
        site.settle()
        assert (ratings(ada)["beginner"][0] > 1700) == rises
    above = ratings(ada)["beginner"][0]
    beat(site, ada, site.guest())
    site.settle()
    assert ratings(ada)["beginner"][0] == above


def test_a_private_match_changes_no_rating(site, ada, bob):
    match = act(ada, begin(site, ada, bob), "leave")
    site.settle()
    assert (read(ada, match), match["rating_status"], ratings(bob)) == (match, None, {})


@pytest.mark.parametrize("seat", [0, 1])
def test_nor_does_a_duel_of_a_player_who_was_banned_first(site, ada, bob, seat):
    match = flag_once(duel(site, ada, bob), ada, bob)
    set_banned(site.backend, [ada, bob][seat].id, True)
    act(bob, match, "leave")
    site.settle()
    set_banned(site.backend, [ada, bob][seat].id, False)
    match = read(ada, match)
    assert (standing(match), column(match, "rating_change")) == (("void", "ineligible"), [None] * 2)
    assert ratings(ada) == ratings(bob) == {}


def test_the_ladder_takes_five_matches(site, ada, bob):
    for _ in range(5):
        assert expect(site.http.get("/v1/ratings/beginner")) == {"entries": [], "cursor": None}
        beat(site, bob, ada)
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
        set_rating(site, guests[-1], mean, difficulty="expert")
    for guest in guests[:10]:
        set_banned(site.backend, guest.id, True)

    def ladder():
        entries = ada.pages("/v1/ratings/expert", "entries", limit=limit)
        return [(entry["rank"], entry["rating"]) for entry in entries]

    assert ladder() == [(1, 1700), *[(2, 1600)] * 3, (5, 900), (6, -20)]
    set_banned(site.backend, guests[0].id, False)
    assert ladder()[:2] == [(1, 2000), (2, 1700)]


def test_rebuild_rates_the_duels_that_the_stream_missed_and_no_other(site, ada, bob):
    beat(site, bob, ada)
    site.settle()
    beat(site, bob, ada)
    site.aws.take(RATE)
    flag_once(duel(site, ada, bob), ada, bob)
    site.now += 3 * MINUTE
    running = duel(site, ada, bob, difficulty="expert")
    assert rebuild(site.backend).duels_rated == 2
    rated = ratings(ada)
    site.settle()
    assert rebuild(site.backend).duels_rated == 0
    assert (ratings(ada), rated["beginner"][1], read(ada, running)) == (rated, 3, running)


def test_a_duel_that_runs_out_unread_is_rated_when_its_deadline_expires(site, ada, bob):
    match = flag_once(duel(site, ada, bob), bob)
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
    match = beat(site, bob, ada)
    site.settle()
    before = ratings(ada), read(ada, match)["revision"]
    site.now += 5 * MINUTE
    site.aws.expire(site.now)
    site.settle()
    assert (ratings(ada), read(ada, match)["revision"]) == before
