"""A rating that fell from 1800 stays held, and a duel's removal can still be undone exactly."""

import json

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from tests.support.api.matches import column, ladder, read
from tests.support.api.moderator import Moderator
from tests.support.api.site import Site
from tests.upgrades.test_format_1 import FIXTURES, holds, put

THEN = json.loads((FIXTURES / "fallen-rating-1.json").read_text())


def test_it_reads_as_it_did_and_the_removal_is_undone():
    site = Site(hold_under=DEFAULT_HOLD_UNDER)
    site.now = THEN["now"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    mo = Moderator(site.http, site.backend)
    assert holds(mo.queue(), THEN["queue"])
    assert [name for name, _ in ladder(mo)] == ["Bob"]
    mo.undo(THEN["removal"])
    assert (
        column(read(mo, {"id": THEN["removal"]["match_id"]}), "rating_change") == THEN["as_played"]
    )
