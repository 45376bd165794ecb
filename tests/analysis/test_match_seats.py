from tests.support.api.client import expect, refused
from tests.support.api.matches import a_mine, act, begin, create, path, play, safe_moves


def analysis(site, match, **query):
    return site.http.get(path(match, "analysis"), params=query)


def test_each_seat_has_an_analysis_for_anyone_once_the_match_has_ended(site, ada, bob):
    match = begin(site, ada, bob, site.guest())
    play(bob, match, a_mine(match))
    refused(analysis(site, match, seat=1), 409, "game_in_progress")
    play(ada, match, *safe_moves(match))

    replays = expect(site.http.get(path(match, "replays")))["replays"]
    won, lost, stopped = seats = [expect(analysis(site, match, seat=seat)) for seat in range(3)]
    assert [len(seat["moves"]) for seat in seats] == [len(it["moves"]) for it in replays]
    assert (won["verdict"], stopped["verdict"]) == ("won", "playing")
    assert lost["verdict"] in ("mistake", "needless_guess")
    assert lost["steps"]
    assert len(expect(analysis(site, match, seat=1, before=1))["risks"]) == match["rows"]
    assert "0 to 2" in refused(analysis(site, match, seat=3), 422, "invalid_request")["detail"]
    assert "seat" in refused(analysis(site, match), 422, "invalid_request")["detail"]

    expect(bob.delete("/v1/me"), 202)
    site.settle()
    refused(analysis(site, match, seat=1), 404, "not_found")


def test_a_cancelled_match_has_none(site, ada):
    act(ada, match := create(ada), "leave")
    refused(analysis(site, match, seat=0), 404, "not_found")
