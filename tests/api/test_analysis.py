from tests.support.api.client import TWO_MINES, expect


def test_a_shared_games_analysis_is_public(guest, http):
    game = guest.play(guest.start(layout=TWO_MINES), ("reveal", 2, 0), ("reveal", 0, 0))
    expect(guest.post(f"/v1/games/{game['id']}/share", shared=True))
    analysis = expect(http.get(f"/v1/games/{game['id']}/analysis"))
    assert (analysis["complete"], len(analysis["moves"])) == (True, 2)
