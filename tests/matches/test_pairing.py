import pytest

from minesweeper.storage.matches import quick_queue
from tests.support.api.client import expect, refused
from tests.support.api.faults import faulty_site
from tests.support.api.matches import (
    a_mine,
    act,
    beat,
    duel,
    flag_once,
    names,
    path,
    play,
    quick,
    read,
    set_rating,
)
from tests.support.api.moderator import set_banned
from tests.support.api.site import HOUR, MINUTE, SECOND

QUICK = "/v1/matches/quick"


def rated(site, points):
    set_rating(site, guest := site.guest(str(points)), points)
    return guest


def live_duels(guest):
    listed = guest.pages("/v1/matches", "matches")
    return [it["id"] for it in listed if it["status"] not in ("finished", "cancelled")]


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


def test_nobody_is_paired_with_one_who_gave_up_or_was_banned(site, ada, bob, cy):
    act(ada, quick(ada), "leave")
    quick(cy)
    set_banned(site.backend, cy.id, True)
    assert quick(bob)["status"] == "waiting"
    refused(cy.post(QUICK), 403, "forbidden")
    set_banned(site.backend, cy.id, False)
    assert sorted(names(quick(cy))) == ["Bob", "Cy"]


def test_the_nearest_rating_within_200_points_is_paired_at_once(site):
    for points in (1200, 1401, 1700):
        assert quick(rated(site, points))["status"] == "waiting"
    assert names(quick(rated(site, 1560))) == ["1700", "1560"]
    assert names(quick(rated(site, 1000))) == ["1200", "1000"]


@pytest.mark.parametrize("asks", ["the first", "the second", "a newcomer"])
def test_after_ten_seconds_any_rating_will_do(site, asks):
    first, second = rated(site, 1000), rated(site, 2000)
    places = [quick(first)]
    site.now += 10 * SECOND - 1
    places.append(quick(second))
    assert [quick(guest)["status"] for guest in (first, second)] == ["waiting"] * 2
    site.now += 1
    if asks == "a newcomer":
        assert names(quick(rated(site, 1600))) == ["1000", "1600"]
        return
    guest, own, other = (first, *places) if asks == "the first" else (second, *places[::-1])
    paired = quick(guest)
    assert (paired["id"], paired["status"]) == (other["id"], "countdown")
    given_up = read(guest, own)
    assert (given_up["status"], given_up["moved_to"]) == ("cancelled", other["id"])


def test_a_search_at_another_difficulty_moves_the_place_or_gives_the_duel(site, ada, bob, cy):
    beginner, expert = quick(ada), quick(ada, difficulty="expert")
    assert (read(ada, beginner)["moved_to"], live_duels(ada)) == (expert["id"], [expert["id"]])
    assert quick(bob)["status"] == "waiting"
    assert quick(cy, difficulty="expert")["id"] == expert["id"]
    assert (quick(ada)["id"], live_duels(ada)) == (expert["id"], [expert["id"]])


def test_a_lagging_index_pairs_nobody_twice_and_strands_nobody():
    site, faults = faulty_site()
    ada, bob, cy, dee = (site.guest(name) for name in ("Ada", "Bob", "Cy", "Dee"))
    faults.choose = lambda _, request: "frozen" if "IndexName" in request else None
    assert [quick(guest)["status"] for guest in (ada, bob)] == ["waiting"] * 2
    faults.catch_up()
    assert names(quick(ada)) == ["Bob", "Ada"]
    # The index still lists both places.
    assert len(quick_queue.waiting(site.backend.db, "beginner", site.now, 10)) == 2
    own = quick(cy)
    faults.catch_up()
    act(cy, own, "leave")
    assert [names(quick(guest)) for guest in (cy, dee)] == [["Cy"], ["Dee"]]
    faults.catch_up()
    assert names(quick(cy)) == ["Dee", "Cy"]


def test_one_who_resigns_in_a_loop_takes_only_three_arrivals(site, ada):
    taken = 0
    for _ in range(10):
        if (reply := ada.post(QUICK)).is_success:
            quick(site.guest())
            taken += act(ada, reply.json(), "leave")["status"] == "finished"
    assert (taken, reply.headers["retry-after"]) == (3, "600")
    assert "10 minutes" in refused(reply, 429, "rate_limited")["detail"]
    site.now += 10 * MINUTE - 1
    refused(ada.post(QUICK, difficulty="expert"), 429, "rate_limited")
    site.now += 1
    assert quick(ada)["status"] == "waiting"
    assert len(expect(ada.get("/v1/me/export"))["data"]["profile"][0]["no_shows"]) == 3


def test_running_out_of_time_without_a_move_counts_though_nobody_read_the_end(site, ada, bob):
    for _ in range(3):
        flag_once(duel(site, ada, bob), bob)
        site.now += 3 * MINUTE
    refused(ada.post(QUICK), 429, "rate_limited")
    assert quick(bob)["status"] == "waiting"


def test_losing_after_a_move_and_no_shows_over_an_hour_apart_bar_nobody(site, ada, bob):
    for _ in range(3):
        beat(site, bob, ada)
        # Ada had no time to move.
        play(bob, match := duel(site, ada, bob), a_mine(match))
    for _ in range(4):
        act(ada, duel(site, ada, bob), "leave")
        site.now += HOUR // 2
        ada.refresh(), bob.refresh()
    act(ada, duel(site, ada, bob), "leave")
    assert quick(ada)["status"] == "waiting"
