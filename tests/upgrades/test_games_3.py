"""Games of format 3 open whole: retries, and finished games that are listed by their finish."""

import json

import pytest

from tests.support.api.client import Guest, expect
from tests.support.games.replays import verdicts
from tests.upgrades.test_format_1 import FIXTURES, holds, put
from tests.upgrades.test_moderation_formats import signed_in

THEN = json.loads((FIXTURES / "games-3.json").read_text())


@pytest.fixture
def ada(site):
    site.now = THEN["now"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    return Guest(site.http, session=signed_in(site, THEN["refresh_token"]))


def test_all_reads_as_it_did(ada):
    for now, then in zip(ada.games("finished"), THEN["finished"], strict=True):
        assert holds(now, then)
    replay = THEN["replay"]
    assert holds(expect(ada.get(f"/v1/games/{replay['id']}/replay")), replay)
    assert verdicts(replay)[0]["ok"]


def test_a_retry_goes_on(site, ada):
    site.now += 2000
    result = ada.play(THEN["live"], ("reveal", 0, 2))["result"]
    assert (result["time_ms"], result["bbbv"], result["bbbv_solved"]) == (3000, 3, 2)
