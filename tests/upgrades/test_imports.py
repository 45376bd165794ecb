"""An imported game, of format 4, and the count of a player's imports open whole."""

import json

from minesweeper.storage.imports import imports
from tests.support.api.client import Guest, expect
from tests.upgrades.test_format_1 import FIXTURES, holds, put
from tests.upgrades.test_moderation_formats import signed_in

THEN = json.loads((FIXTURES / "imports-1.json").read_text())


def test_it_reads_as_it_did_and_its_file_is_still_known(site):
    site.now = THEN["now"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    ada = Guest(site.http, session=signed_in(site, THEN["refresh_token"]))
    assert holds(expect(ada.post("/v1/imports", data=THEN["data"]), 200), THEN["game"])
    assert holds(expect(ada.get(f"/v1/games/{THEN['game']['id']}/replay")), THEN["replay"])
    assert imports.count(site.backend.db, ada.id) == 1
