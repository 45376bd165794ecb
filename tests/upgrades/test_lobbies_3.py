"""Lobbies, removals and rematches in format 3 open whole, and go on."""

import json

import pytest

from tests.support.api.client import Guest, expect, refused
from tests.support.api.matches import act, path, read
from tests.support.api.site import MINUTE
from tests.upgrades.test_format_1 import FIXTURES, holds, put
from tests.upgrades.test_moderation_formats import signed_in

THEN = json.loads((FIXTURES / "lobbies-3.json").read_text())
MATCHES = THEN["matches"]


@pytest.fixture
def guests(site):
    site.now = THEN["now"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    tokens = THEN["refresh_tokens"].values()
    return [Guest(site.http, session=signed_in(site, token)) for token in tokens]


def test_all_reads_as_it_did(guests):
    for match in MATCHES.values():
        assert holds(read(guests[0], match), match)


def test_removals_kept_seats_and_starting_go_on(site, guests):
    ada, bob, cy = guests
    refused(cy.post(path(MATCHES["lobby"], "join")), 403, "forbidden")
    refused(site.guest().post(path(MATCHES["rematch"], "join")), 409, "match_full")
    site.now += MINUTE
    assert act(bob, MATCHES["lobby"], "start")["status"] == "countdown"
    act(ada, MATCHES["rematch"], "leave")
    assert read(bob, MATCHES["offered"])["next_id"] is None


def test_erasure_finds_the_lobbies(site, guests):
    *_, cy = guests
    expect(cy.delete("/v1/me"), 202)
    site.settle()
    assert cy.id not in str(site.items("matches"))
