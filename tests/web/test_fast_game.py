import pytest

from tests.support.web.fast_game import fast_game, play_at_pace


@pytest.mark.parametrize("lose_every", [None, 10])
def test_a_record_pace_expert_game_loses_no_click_on_a_slow_network(
    tab, network, expected_failures, lose_every
):
    network.round_trip_ms = 150
    if lose_every:
        expected_failures.append("ERR_CONTENT_LENGTH_MISMATCH")
        lost = network.lose_every(lose_every)
    game = fast_game()
    assert game.moves[-1].t_ms < 30_000

    replay, clicked_at = play_at_pace(tab, game)

    assert replay["status"] == "won"
    stored = [(move["action"], move["row"], move["col"]) for move in replay["moves"]]
    assert stored == [move[:3] for move in game.moves]
    assert [move["t_ms"] for move in replay["moves"]] == pytest.approx(clicked_at, abs=1)
    assert any(len(request.moves) > 1 for request in network.requests)
    if lose_every:
        assert len(set(lost)) == 2
