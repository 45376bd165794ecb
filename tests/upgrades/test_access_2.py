"""Profiles and refresh tokens in format 2, and a ruling's key in format 1."""

import json

from minesweeper.service.players import access_tokens
from minesweeper.storage.players import credentials
from tests.support.api.client import Guest, expect, invalid
from tests.upgrades.test_format_1 import FIXTURES, put

THEN = json.loads((FIXTURES / "access-2.json").read_text())


def test_sign_outs_and_used_keys_still_hold(site):
    site.now = THEN["now"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    ada, mo = (Guest(site.http, session=THEN[who]) for who in ("player", "moderator"))
    ada.refresh()
    mo.refresh()
    [token] = credentials.tokens_of(site.backend.db, ada.id)
    assert (token.created_at, token.by_sign_in) == (site.now, True)

    retry = ada.request("POST", "/v1/games", headers={"idempotency-key": "1"})
    assert expect(retry, 201)["id"] == THEN["game_id"]
    ruling = {"player_id": ada.id, "idempotency_key": "k"}
    expect(mo.post("/v1/moderation/rulings", action="trust", **ruling))
    assert "idempotency_key" in invalid(mo.post("/v1/moderation/rulings", action="ban", **ruling))

    ada.session["access_token"] = access_tokens.issue(site.backend.keys.current(), ada.id, site.now)
    expect(ada.post("/v1/games"), 401)
