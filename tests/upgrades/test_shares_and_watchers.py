"""Used shares in format 1, and watchers in format 2, still count against their caller."""

import json

from minesweeper.storage.matches import watchers
from minesweeper.storage.matches.watchers import Spectator
from tests.upgrades.test_format_1 import FIXTURES, put

THEN = json.loads((FIXTURES / "shares-1-watchers-2.json").read_text())


def test_an_address_keeps_its_debt_and_its_place(site):
    site.now = THEN["now"]
    site.address = address = THEN["address"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    assert site.http.get("/v1/games/any/replay").headers["retry-after"] == "5"
    spectator = Spectator.of(THEN["match_id"], "spectator-socket", address, address)
    assert watchers.load(site.backend.db, THEN["match_id"]).spectators == [spectator]
