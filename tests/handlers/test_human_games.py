"""Games won by people, played again through the handlers."""

from itertools import groupby

import httpx
import pytest

from tests.support.api.client import Guest
from tests.support.games.human_games import human_games, layout_of
from tests.support.local.server import local_server


def moves_of(replay):
    return [(move["action"], move["row"], move["col"], move["t_ms"]) for move in replay["moves"]]


def test_over_http_each_ends_with_its_recorded_status_board_and_3bv():
    replays = human_games()
    with local_server() as server, httpx.Client(base_url=server.url, timeout=60) as http:
        for replay in replays:
            guest = Guest(http)
            game = guest.play(guest.start(layout=layout_of(replay)), *moves_of(replay))
            expected = replay["status"], replay["expected"]["board"], replay["expected"]["bbbv"]
            assert (game["status"], game["board"], game["result"]["bbbv"]) == expected


@pytest.mark.parametrize("with_t_ms", [True, False])
def test_none_is_flagged_when_sent_in_batches_200_ms_apart(site, with_t_ms):
    # The engine's tests review them under many more deliveries; this is the handlers' part.
    for replay in human_games()[with_t_ms::20]:
        guest, began = site.guest(), site.now
        game = guest.start(layout=layout_of(replay))
        for tick, batch in groupby(moves_of(replay), lambda move: -(-move[3] // 200)):
            site.now = began + tick * 200
            game = guest.play(game, *[move if with_t_ms else move[:3] for move in batch])
        assert game["result"]["unranked_reasons"] == ["practice", "custom_board"]
