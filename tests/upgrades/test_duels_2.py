"""Held, overturned, refunded and waiting duels in format 2 open whole, and rulings go on."""

import json

import jsonschema_rs
import pytest

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from tests.support.api.client import Guest, expect, refused
from tests.support.api.matches import ladder, quick, ratings, read
from tests.support.api.moderator import Moderator
from tests.support.api.site import Site
from tests.upgrades.test_format_1 import FIXTURES, holds, put
from tests.upgrades.test_moderation_formats import signed_in

THEN = json.loads((FIXTURES / "duels-2.json").read_text())


@pytest.fixture
def site():
    site = Site(hold_under=DEFAULT_HOLD_UNDER)
    site.now = THEN["now"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    return site


def guest(site, name):
    return Guest(site.http, session=signed_in(site, THEN["refresh_tokens"][name]))


def test_all_reads_as_it_did(site):
    bob, mo = (
        guest(site, "Bob"),
        Moderator(site.http, site.backend, session=guest(site, "Mo").session),
    )
    site.settle()
    for match in THEN["matches"].values():
        assert holds(read(bob, match), match)
    assert holds(mo.queue(), THEN["queue"])
    assert holds(mo.log(), THEN["log"])
    assert holds(expect(bob.get("/v1/me"))["ratings"], THEN["ratings"])
    assert ladder(bob, "expert") == [("Bob", 1900)]


def test_searches_rulings_and_undoing_go_on(site):
    bob, mo = guest(site, "Bob"), Moderator(site.http, site.backend)
    assert quick(site.guest())["id"] == THEN["matches"]["waiting"]["id"]
    refused(guest(site, "Dee").post("/v1/matches/quick"), 429, "rate_limited")
    mo.undo(next(it for it in THEN["log"] if it["action"] == "remove"))
    mo.rule("approve", THEN["matches"]["held"])
    mo.rule("unban", guest(site, "Cy")), mo.rule("ban", guest(site, "Cy"))
    site.settle()
    assert ratings(bob) == {"beginner": (1500, 1), "intermediate": (1405, 1), "expert": (1900, 5)}


@pytest.mark.parametrize(("route", "name"), [("queue", "Queue"), ("rulings", "LogPage")])
def test_the_queue_and_the_log_still_fit_the_last_releases_schemas(site, route, name):
    released = json.loads((FIXTURES / "openapi-1.1.json").read_text())
    page = expect(guest(site, "Mo").get(f"/v1/moderation/{route}"))
    assert any(it["match_id"] for it in page.get("items") or page["entries"])
    jsonschema_rs.validate(released | {"$ref": f"#/components/schemas/{name}"}, page)
