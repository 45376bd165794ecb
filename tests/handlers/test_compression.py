import pytest

from tests.support.api.client import clearing, expect
from tests.support.api.site import EASY_SEEDS

OPEN_FIELD = ["*" + "." * 99, *["." * 100] * 99]


def opening(guest, accepted):
    path = f"/v1/games/{guest.start(layout=OPEN_FIELD)['id']}/reveal"
    body = {"version": 0, "row": 99, "col": 99}
    return guest.request("POST", path, json=body, headers={"accept-encoding": accepted})


@pytest.mark.parametrize("accepted", ["gzip", "br, GZip ; q=0.5, zstd", "*"])
def test_a_large_reply_is_gzipped_when_asked(ada, accepted):
    reply = opening(ada, accepted)
    assert (reply.headers["content-encoding"], reply.headers["vary"]) == ("gzip", "accept-encoding")
    assert len(expect(reply)["opened"]) == 9999
    assert int(reply.headers["content-length"]) < len(reply.content) / 4


@pytest.mark.parametrize("accepted", ["", "identity", "br", "gzip;q=0", "*, gzip; q=0.000"])
def test_it_is_plain_otherwise(ada, accepted):
    reply = opening(ada, accepted)
    assert "content-encoding" not in reply.headers
    assert len(expect(reply)["opened"]) == 9999


def test_not_even_a_whole_expert_game_in_large_batches_is_compressed(site, ada):
    encodings = []
    site.http.event_hooks["response"] = [
        lambda reply: encodings.append(reply.headers.get("content-encoding"))
    ]
    site.next_seed = seed = EASY_SEEDS["classic"]
    game = ada.start(difficulty="expert")
    assert ada.play(game, *clearing(game, seed))["status"] == "won"
    assert set(encodings) == {None}
