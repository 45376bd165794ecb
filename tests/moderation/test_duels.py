"""Held duels and ratings, rulings on them, and refunds."""

import pytest

from minesweeper.api.streams.workers import RECHECK
from minesweeper.engine.rules import Difficulty
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER, NO_HOLDS
from minesweeper.service.matches import repair
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.storage.matches import ratings as stored_ratings
from tests.support.api.client import expect, invalid, refused
from tests.support.api.matches import (
    act,
    beat,
    begin,
    column,
    duel,
    flag_once,
    ladder,
    path,
    play,
    ratings,
    read,
    safe_moves,
    set_rating,
    solve,
    standing,
)
from tests.support.api.moderator import BASE, make_moderator, report
from tests.support.api.site import DAY, MINUTE, Site

HELD, RATED, INELIGIBLE = ("pending", "held"), ("applied", None), ("void", "ineligible")


@pytest.fixture
def site():
    return Site(hold_under=DEFAULT_HOLD_UNDER)


@pytest.fixture
def held(site, ada, bob):
    """Ada's Intermediate win in 11.5 s."""
    match = solve(site, ada, bob)
    site.settle()
    return match


def points(*guests):
    return [next(iter(ratings(guest).values()), None) for guest in guests]


def switch_holds_off(site):
    site.hold_under = NO_HOLDS
    site.go_cold()


def test_a_duel_under_the_hold_time_waits_in_the_queue_with_both_replays(site, ada, bob, mo, held):
    assert (standing(read(bob, held)), points(ada, bob)) == (HELD, [None, None])
    [item] = mo.queue()
    assert (item["kind"], item["player"]["id"], item["match_id"]) == ("duel", ada.id, held["id"])
    assert (item["match"]["objections"], item["match"]["time_ms"]) == (["held"], 11_500)
    seats = mo.match(held)["seats"]
    assert [it["replay"] for it in seats] == expect(bob.get(path(held, "replays")))["replays"]
    assert seats[0]["evidence"]["pace"][-1]["opened"] == 216
    assert "median_gap" in [it["name"] for it in seats[0]["evidence"]["measures"]]


@pytest.mark.parametrize("spared_by", ["time", "trust", "hold_under"])
def test_the_hold_on_a_duel_spares_what_it_spares_solo(site, ada, bob, mo, spared_by):
    if spared_by == "trust":
        mo.rule("trust", ada)
    elif spared_by == "hold_under":
        switch_holds_off(site)
    match = solve(site, ada, bob, 12_000 if spared_by == "time" else 11_999)
    site.settle()
    assert (standing(read(ada, match)), mo.queue()) == (RATED, [])


@pytest.mark.parametrize("stops_short", [False, True])
def test_a_flagged_winner_is_held_whatever_the_trust_and_hold_times(
    site, ada, bob, mo, stops_short
):
    switch_holds_off(site)
    mo.rule("trust", ada)
    match = flag_once(duel(site, ada, bob, difficulty="intermediate"), bob)
    play(ada, match, *[(*move, 3000) for move in safe_moves(match)][: -1 if stops_short else None])
    site.now += 10 * MINUTE
    read(ada, match)
    site.settle()
    [item] = mo.queue(kind="duel")
    assert standing(read(ada, match)) == HELD
    assert item["doubt"] >= 0.5
    assert "too_fast" in item["match"]["objections"]


def test_approval_rates_it_as_played_removal_as_a_loss_and_undo_holds_it_again(ada, bob, mo, held):
    for action, gain in [("approve", 95), ("remove", -95), ("approve", 95)]:
        ruling = mo.rule(action, held)
        assert mo.rule(action, held) is None
        assert (ruling["match_id"], ruling["player"]["id"]) == (held["id"], ada.id)
        assert (ruling["game_id"], ruling["new_name"], ruling["grounds"]) == (None, None, "held")
        match = read(bob, held)
        assert (standing(match), column(match, "rating_change")) == (RATED, [gain, -gain])
        assert (match["overturned"], match["result"]) == (gain < 0, held["result"])
        assert (points(ada, bob), mo.queue()) == ([(1500 + gain, 1), (1500 - gain, 1)], [])

        mo.undo(ruling)
        match = read(bob, held)
        assert (standing(match), column(match, "rating_change")) == (HELD, [None, None])
        assert (points(ada, bob), mo.queued()) == ([None, None], [("duel", held["id"])])


def test_an_undo_takes_back_just_that_duel(site, ada, bob, mo, held):
    ruling = mo.rule("approve", held)
    later = beat(site, bob, ada, difficulty="intermediate")
    site.settle()
    mo.undo(ruling)
    assert points(bob, ada) == [(1500 + it, 1) for it in column(read(ada, later), "rating_change")]


@pytest.mark.parametrize("refunded", [False, True])
def test_undoing_the_removal_of_an_old_duel_puts_both_ratings_back(site, ada, bob, mo, refunded):
    first = beat(site, ada, bob)
    for _ in range(3):
        site.settle()
        beat(site, ada, bob)
    site.settle()
    for action in ("ban", "unban") * refunded:
        mo.rule(action, ada)
        site.settle()

    def state():
        db = site.backend.db
        stored = [stored_ratings.load(db, it.id, Difficulty.BEGINNER) for it in (ada, bob)]
        return [(it.mean, it.deviation, it.matches) for it in stored], read(bob, first)["players"]

    as_played, removal = state(), mo.rule("remove", first)
    as_removed, approval = state(), mo.rule("approve", first, overrule=True)
    assert as_removed != as_played == state()
    mo.undo(approval)
    assert state() == as_removed
    mo.undo(removal)
    assert state() == as_played


def test_a_second_moderator_must_overrule(ada, mo, mia, held):
    first = mo.rule("approve", held)
    refused(mia.try_rule("remove", held), 409, "ruling_conflict")
    second = mia.rule("remove", held, overrule=True)
    assert points(ada) == [(1405, 1)]
    refused(mo.try_undo(first), 409, "ruling_conflict")
    mo.undo(second)
    assert points(ada) == [(1595, 1)]


def test_a_moderator_cannot_rule_on_a_duel_that_they_lost(site, bob, mo, held):
    make_moderator(site.backend, bob.id)
    refused(bob.post(f"{BASE}/rulings", action="remove", match_id=held["id"]), 403, "forbidden")
    ruling = mo.rule("approve", held)
    refused(bob.post(f"{BASE}/rulings/{ruling['id']}/undo"), 403, "forbidden")


def test_only_a_duel_that_can_be_rated_takes_a_ruling(site, ada, bob, mo):
    running = duel(site, ada, bob)
    refused(mo.get(f"{BASE}/matches/{running['id']}"), 409, "game_in_progress")
    refused(mo.try_rule("approve", running), 404, "not_found")
    unplayed = act(bob, running, "leave")
    for _ in range(2):
        problem = refused(mo.try_rule("approve", unplayed), 409, "ruling_conflict")
        assert "not_played" in problem["detail"]
        site.settle()
    private = act(bob, begin(site, ada, bob), "leave")
    refused(mo.try_rule("remove", private), 404, "not_found")
    assert len(mo.match(private)["seats"]) == 2
    assert list(invalid(mo.try_rule("approve", private, game_ids=["a"]))) == ["game_ids"]
    refused(mo.try_rule("approve", ada, difficulty="expert"), 404, "not_found")
    assert mo.log(player_id=ada.id) == []


def test_a_review_rates_the_duels_that_its_hold_times_would_not_hold(site, ada, mo, admin, held):
    loser, bot = site.guest(), site.guest()
    flagged = flag_once(duel(site, bot, loser, difficulty="intermediate"), loser)
    play(bot, flagged, *[(*move, 3000) for move in safe_moves(flagged)])
    site.settle()
    assert held["id"] not in admin("review", "--yes")
    assert held["id"] in admin("review", "--dry-run", "--hold-under", "off")
    assert standing(read(ada, held)) == HELD
    assert "Duels rated: 1" in admin("review", "--yes", "--hold-under", "off")
    site.settle()
    assert "Nothing was changed" in admin("review", "--yes", "--hold-under", "off")
    assert (standing(read(ada, held)), points(ada)) == (RATED, [(1595, 1)])
    assert mo.queued() == [("duel", flagged["id"])]


def test_trust_releases_a_held_duel(site, ada, mo, held):
    mo.rule("trust", ada)
    assert mo.queue() == []
    site.settle()
    assert (standing(read(ada, held)), points(ada)) == (RATED, [(1595, 1)])


@pytest.mark.parametrize("seat", [0, 1])
def test_a_ban_voids_a_held_duel_and_its_undo_holds_it_again(site, ada, bob, mo, held, seat):
    ruling = mo.rule("ban", [ada, bob][seat])
    assert mo.queue() == []
    site.settle()
    assert standing(read(ada, held)) == INELIGIBLE
    mo.undo(ruling)
    site.settle()
    assert (standing(read(ada, held)), mo.queued()) == (HELD, [("duel", held["id"])])


@pytest.mark.parametrize("seat", [0, 1])
def test_an_erasure_voids_a_held_duel(site, ada, bob, mo, held, seat):
    expect([ada, bob][seat].delete("/v1/me"), 202)
    assert mo.queue() == []
    site.settle()
    assert standing(expect(site.http.get(path(held)))) == INELIGIBLE
    assert [it["replay"] is None for it in mo.match(held)["seats"]] == [seat == 0, seat == 1]


def test_a_rating_that_reaches_1800_is_off_the_ladder_until_it_is_approved(site, ada, bob, mo):
    def shown():
        own, public = (expect(ada.get(it))["ratings"] for it in ("/v1/me", f"/v1/players/{ada.id}"))
        assert own == public
        return own[0]["held"], "Ada" in dict(ladder(bob)), mo.queued()

    set_rating(site, ada, 1799), set_rating(site, bob, 1700)
    assert shown() == (False, True, [])
    match = beat(site, ada, bob)
    site.settle()
    waiting = (True, False, [("rating", ada.id)])
    assert (shown(), mo.queue()[0]["rating"]["rating"]) == (waiting, ratings(ada)["beginner"][0])
    assert [it["id"] for it in mo.player(ada)["duels"]] == [match["id"]]

    for action, body, expected in [
        ("trust", {}, (False, True, [])),
        ("remove", {"difficulty": "beginner"}, (True, False, [])),
        ("approve", {"difficulty": "beginner"}, (False, True, [])),
    ]:
        ruling = mo.rule(action, ada, **body)
        assert (shown(), ruling["difficulty"]) == (expected, body.get("difficulty"))
        mo.undo(ruling)
        assert shown() == waiting

    mo.rule("approve", ada, difficulty="beginner")
    beat(site, ada, bob)
    site.settle()
    assert shown() == (False, True, [])


def test_a_rating_that_falls_below_1800_again_stays_held(site, ada, bob, mo):
    def shown():
        [own] = expect(ada.get("/v1/me"))["ratings"]
        return own["held"], "Ada" in dict(ladder(bob, limit=1)), mo.queued()

    set_rating(site, ada, 1800), set_rating(site, bob, 1500)
    waiting, free = (True, False, [("rating", ada.id)]), (False, True, [])
    for _ in range(2):
        beat(site, bob, ada)
        site.settle()
        assert (points(ada)[0][0] < 1800, shown()) == (True, waiting)
    for action, body in [("trust", {}), ("approve", {"difficulty": "beginner"})]:
        ruling = mo.rule(action, ada, **body)
        assert shown() == free
        mo.undo(ruling)
        assert shown() == waiting
    set_rating(site, ada, 1799), set_rating(site, bob, 1700)
    beat(site, ada, bob)
    site.settle()
    assert (points(ada)[0][0] > 1800, shown()) == (True, waiting)
    beat(site, bob, ada)
    site.settle()
    switch_holds_off(site)
    assert (points(ada)[0][0] < 1800, shown()) == (True, free)


def test_a_rating_that_only_an_undone_ruling_took_to_1800_is_not_held(site, ada, bob, mo):
    set_rating(site, ada, 1500), set_rating(site, bob, 1799)
    match = beat(site, ada, bob)
    site.settle()
    ruling = expect(mo.post(f"{BASE}/rulings", action="remove", match_id=match["id"]))["rulings"][0]
    site.settle()
    assert mo.queued() == [("rating", bob.id)]
    mo.undo(ruling)
    site.settle()
    assert (mo.queued(), "Bob" in dict(ladder(ada))) == ([], True)


def test_hold_under_off_holds_no_rating(site, ada, mo):
    set_rating(site, ada, 2000), set_rating(site, ada, 2000, difficulty="expert")
    switch_holds_off(site)
    assert expect(mo.get(f"{BASE}/queue", limit=1))["cursor"] is None
    assert (ladder(ada), mo.queue()) == ([("Ada", 2000)], [])
    assert expect(ada.request("PATCH", "/v1/me", json={"name": "A"}))["ratings"][0]["held"] is False


def test_pages_of_the_queue_and_the_ladder_skip_and_repeat_nothing(site, ada, mo, held):
    guests = [site.guest(str(number)) for number in range(6)]
    for guest, rating in zip(guests, [2500, 2000, 2000, 1800, 1900, 1850], strict=True):
        set_rating(site, guest, rating)
    set_rating(site, guests[0], 1900, matches=3, difficulty="expert")
    for guest in guests[4:]:
        mo.rule("approve", guest, difficulty="beginner")
    mo.rule("approve", guests[0], difficulty="expert")
    assert mo.queue(limit=1) == mo.queue()
    assert sorted(mo.queued()) == [
        ("duel", held["id"]),
        *sorted(("rating", it.id) for it in guests[:4]),
    ]
    assert (ladder(ada, limit=1), ladder(ada, "expert")) == ([("4", 1900), ("5", 1850)], [])


def test_a_ban_gives_back_thirty_days_of_losses_once(site, ada, bob, mo, monkeypatch):
    monkeypatch.setattr(repair, "DUELS_PER_PASS", 2)
    cy = site.guest("Cy")
    old = beat(site, ada, bob)
    site.settle()
    site.now += 30 * DAY
    for guest in (ada, bob, cy, mo):
        guest.refresh()
    kept = points(bob)[0][0]
    recent = [beat(site, ada, loser) for loser in (bob, cy, bob)]
    won = beat(site, cy, ada)
    site.settle()
    gain, cheat = column(read(cy, won), "rating_change")[0], points(ada)
    for _ in range(3):
        ruling = mo.rule("ban", ada)
        site.settle()
        assert points(bob, cy, ada) == [(kept, 3), (1500 + gain, 2), *cheat]
        mo.undo(ruling)
        site.settle()
    refunded = [column(read(bob, match), "refunded")[1] for match in (old, *recent, won)]
    assert refunded == [False, True, True, True, False]


def test_undoing_an_approval_after_a_refund_gives_nothing_twice(site, ada, bob, mo, held):
    set_rating(site, bob, 1600, difficulty="intermediate")
    ruling = mo.rule("approve", held)
    mo.rule("ban", ada)
    site.settle()
    mo.undo(ruling)
    assert (points(bob), standing(read(bob, held))) == ([(1600, 5)], INELIGIBLE)


def test_rebuild_makes_the_refunds_that_the_stream_missed(site, ada, bob, mo):
    beat(site, ada, bob)
    site.settle()
    mo.rule("ban", ada)
    site.aws.take(RECHECK)
    assert [rebuild(site.backend).duels_refunded for _ in range(2)] == [1, 0]
    assert points(bob) == [(1500, 1)]


def test_a_report_of_an_opponent_names_the_match_and_a_ruling_closes_it(site, ada, bob, mo):
    match = beat(site, ada, bob)
    site.settle()
    expect(ada.request("PATCH", "/v1/me", json={"name": "Innocent"}))
    for reason in ("cheating", "cheating", "name"):
        expect(report(bob, ada, match_id=match["id"], reason=reason), 202)
    reports = mo.match(match)["reports"]
    assert [(it["name"], it["match_id"]) for it in reports] == [("Ada", match["id"])] * 2
    assert sorted(mo.queued()) == sorted([("report", match["id"]), ("report", ada.id)])
    exported = expect(bob.get("/v1/me/export"))["data"]["reports_made"]
    assert [it["match_id"] for it in exported] == [match["id"]] * 2

    for action, subject, body, gain in [
        ("approve", match, {}, 95),
        ("remove", match, {}, -95),
        ("dismiss", ada, {"match_id": match["id"]}, 95),
    ]:
        ruling = mo.rule(action, subject, **body)
        assert (mo.queued(), points(ada)) == ([("report", ada.id)], [(1500 + gain, 1)])
        mo.undo(ruling)
        assert (len(mo.queue()), points(ada)) == (2, [(1595, 1)])


def test_a_report_needs_the_player_in_the_match(site, ada, bob, mo):
    match = duel(site, ada, bob)
    refused(report(ada, mo, match_id=match["id"]), 404, "not_found")
    refused(report(ada, bob, match_id="a#b"), 404, "not_found")
    assert list(invalid(report(ada, bob, match, match_id=match["id"]))) == ["match_id"]
    expect(report(ada, bob, match_id=match["id"]), 202)
    assert [(it["match_id"], it["match"]) for it in mo.queue()] == [(match["id"], None)]


def test_an_operator_rules_on_a_duel_and_a_rating(site, ada, bob, admin, held):
    set_rating(site, bob, 1900)
    expect(report(bob, ada, match_id=held["id"], note="Too quick"), 202)
    assert f"{ada.id} won" in admin("queue", "--kind", "duel")
    assert "1900 after 5 duels  held" in admin("queue", "--kind", "rating")
    assert all(it in admin("match", held["id"]) for it in ("11.500 s", "Median gap", "Too quick"))
    assert "Dismissed 1 report" in admin("dismiss", ada.id, "--match", held["id"])
    assert "Ada +95, Bob -95" in admin("approve-duel", held["id"])
    assert "Ada -95, Bob +95" in admin("remove-duel", held["id"])
    assert "no such match" in admin("approve-duel", "typo", exit_code=1)
    admin("remove-rating", bob.id, "beginner")
    assert (admin("queue", "--json"), ladder(ada)) == ("", [])
    admin("approve-rating", bob.id, "Beginner")
    assert ladder(ada) == [("Bob", 1900)]
    assert all(it in admin("player", bob.id) for it in (held["id"], "beginner rating of 'Bob'"))
