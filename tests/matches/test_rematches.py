import pytest

from tests.support.api.client import expect, refused
from tests.support.api.matches import act, begin, create, finish, names, path, read, remove
from tests.support.api.site import HOUR, MINUTE, ms


def awaited(match):
    return [player["name"] for player in match["awaited"]]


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


def test_a_rematch_has_a_seat_for_each_who_played_and_starts_when_all_are_back(site, ada, bob, cy):
    match = create(ada, seats=8)
    act(bob, match, "join"), act(cy, match, "join"), act(ada, match, "start")
    act(ada, match, "leave"), act(bob, match, "leave")
    following = act(bob, match, "rematch")
    assert (following["seats"], following["previous_id"]) == (3, match["id"])
    assert (awaited(following), read(ada, match)["next_started"]) == (["Ada", "Cy"], False)
    assert [it["id"] for it in cy.pages("/v1/matches", "matches")] == [match["id"]]
    assert awaited(act(cy, following, "join")) == ["Ada"]
    started = act(ada, match, "rematch")
    assert (started["status"], awaited(started), started["seats_kept_until"]) == (
        "countdown",
        [],
        None,
    )
    site.now += HOUR
    match = expect(site.http.get(path(match)))
    assert (match["next_id"], match["next_started"]) == (following["id"], True)


def test_a_stranger_gets_a_kept_seat_only_after_a_minute(site, ada, bob, cy):
    following = act(ada, finish(site, ada, bob), "rematch")
    assert ms(following["seats_kept_until"]) == site.now + MINUTE
    site.now += MINUTE - 1
    assert "keeps" in refused(cy.post(path(following, "join")), 409, "match_full")["detail"]
    site.now += 1
    assert names(act(cy, following, "join")) == ["Ada", "Cy"]


def test_a_seat_is_kept_for_one_who_leaves_but_not_for_one_who_is_removed(site, ada, bob, cy):
    match, dee = finish(site, ada, bob, cy), site.guest("Dee")
    following = act(ada, match, "rematch")
    act(bob, match, "rematch")
    assert awaited(act(bob, following, "leave")) == ["Bob", "Cy"]
    refused(dee.post(path(following, "join")), 409, "match_full")
    assert awaited(expect(remove(ada, following, cy))) == ["Bob"]
    refused(cy.post(path(match, "rematch")), 403, "forbidden")
    act(dee, following, "join")
    refused(site.guest().post(path(following, "join")), 409, "match_full")
    assert names(act(bob, match, "rematch")) == ["Ada", "Dee", "Bob"]


def test_a_rematch_whose_host_has_gone_is_started_by_another(site, ada, bob, cy):
    match = finish(site, ada, bob, cy)
    act(ada, match, "rematch")
    following = act(bob, match, "rematch")
    site.now += MINUTE
    assert act(bob, following, "start")["status"] == "countdown"
    assert read(cy, match)["next_started"]


@pytest.mark.parametrize("how", ["cancelled", "unread for an hour", "its host is erased"])
def test_a_cancelled_rematch_is_no_longer_offered(site, ada, bob, how):
    match = finish(site, ada, bob)
    following, offered = act(ada, match, "rematch"), read(bob, match)
    if how == "cancelled":
        act(ada, following, "leave")
        assert read(bob, match)["revision"] > offered["revision"]
    elif how == "unread for an hour":
        site.now += HOUR
        bob.refresh()
    else:
        expect(ada.delete("/v1/me"), 202)
        site.settle()
    assert [it["next_id"] for it in bob.pages("/v1/matches", "matches")] == [None]
    cancelled = read(bob, following)
    assert (cancelled["status"], cancelled["previous_id"], awaited(cancelled)) == (
        "cancelled",
        match["id"],
        [],
    )
    assert act(bob, match, "rematch")["id"] == read(bob, match)["next_id"] != following["id"]
