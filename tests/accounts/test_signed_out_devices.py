"""What a device can still do once another has signed it out, and the cap on refresh tokens."""

from dataclasses import replace

import jwt
import pytest

from minesweeper.api.route import Access
from minesweeper.api.routes import ALL_ROUTES
from minesweeper.service.personal_data.carry_over import Missing, carry_over
from minesweeper.service.players import refresh_tokens
from minesweeper.storage.players import credentials
from tests.accounts.test_restoring import copy_of
from tests.accounts.test_signing_out import another, revoke, token_of, valid
from tests.support.api.client import Guest, expect, refused
from tests.support.api.moderator import make_moderator
from tests.support.api.sockets import SiteSocket

MOVES = {"reveal", "flag", "moves", "match_moves"}
TAKE_A_TOKEN = [it for it in ALL_ROUTES if it.access not in (Access.PUBLIC, Access.ACCOUNT)]


def second_device(site, guest):
    session = expect(guest.post("/v1/tokens", refresh_token=token_of(guest), fresh=True))
    return Guest(site.http, session=session)


def sign_out_others(site, guest):
    expect(revoke(site, token_of(guest), others=True), 204)


def can_write(*guests):
    return [guest.post("/v1/games").status_code != 401 for guest in guests]


def statuses(site, guest, route):
    """On each transport that has the route."""
    found = set()
    if not route.socket_only:
        path = route.path.format(id="a" * 20, difficulty="beginner")
        found.add(guest.request(route.method, path).status_code)
    if route.message:
        ids = {route.id_name: "a" * 20}
        found.add(SiteSocket(site).ask(route.message, guest, **ids)["status"])
    return found


@pytest.mark.parametrize("by", ["another device", "an operator"])
def test_every_route_that_changes_or_gives_away_something_refuses_it_at_once(site, ada, admin, by):
    make_moderator(site.backend, ada.id)
    if by == "an operator":
        admin("revoke-tokens", ada.id, "--yes")
    else:
        sign_out_others(site, second_device(site, ada))
    guarded = {
        route.name
        for route in TAKE_A_TOKEN
        if route.method != "GET" or route.path.startswith(("/v1/moderation", "/v1/me/export"))
    }
    before = site.everything()
    answers = {route.name: statuses(site, ada, route) for route in TAKE_A_TOKEN}
    assert {name for name in guarded if answers[name] != {401}} == MOVES
    assert site.everything() == before


def test_the_device_that_signed_the_others_out_goes_on_with_the_token_it_has(site, ada):
    kept = second_device(site, ada)
    for _ in range(2):
        sign_out_others(site, kept)
    later = second_device(site, kept)
    assert can_write(ada, kept, later) == [False, True, True]
    sign_out_others(site, later)
    assert can_write(ada, kept, later) == [False, False, True]


def test_a_device_that_revokes_its_own_token_may_finish(site, ada):
    expect(revoke(site, token_of(ada)), 204)
    assert can_write(ada) == [True]


def test_an_account_signs_in_again_in_the_same_instant(site, ada):
    expect(site.sign_in("ada", refresh_token=token_of(ada)))
    refresh_tokens.revoke_all(site.backend, ada.id)
    assert can_write(ada, Guest(site.http, session=expect(site.sign_in("ada")))) == [False, True]


def test_an_access_token_of_release_1_1_works_until_a_sign_out(site, ada):
    key, claims = site.backend.keys.current(), {"sub": ada.id, "exp": site.now // 1000 + 60}
    ada.session["access_token"] = jwt.encode(claims, key.secret, headers={"kid": key.id})
    assert can_write(ada) == [True]
    refresh_tokens.revoke_all(site.backend, ada.id)
    assert can_write(ada) == [False]


def test_a_restore_keeps_a_device_signed_out_even_where_missing_tokens_were_lost(site, ada):
    restored = copy_of(site)
    restored.backend = replace(restored.backend, keys=site.backend.keys)
    kept = second_device(site, ada)
    sign_out_others(site, kept)
    carry_over(site.backend.db, restored.backend.db, Missing.LOST)
    ada.http = kept.http = restored.http
    assert can_write(ada, kept) == valid(restored, token_of(ada), token_of(kept)) == [False, True]


def test_a_thief_who_fills_the_cap_pushes_out_none_of_the_owners_tokens(site, ada, monkeypatch):
    monkeypatch.setattr(refresh_tokens, "MAX_TOKENS", 5)
    expect(site.sign_in("ada", refresh_token=token_of(ada)))
    owners = [token_of(ada), another(site, token_of(ada))]
    stolen = another(site, another(site, another(site, token_of(ada))))
    refused(ada.post("/v1/tokens", refresh_token=stolen, fresh=True), 403, "forbidden")
    owners.append(expect(site.sign_in("ada"))["refresh_token"])
    assert all(valid(site, *owners))

    sign_out_others(site, ada)
    assert valid(site, another(site, token_of(ada)), stolen) == [True, False]


def test_a_sign_in_past_the_cap_evicts_only_the_oldest_sign_in(site, ada, monkeypatch):
    monkeypatch.setattr(refresh_tokens, "MAX_SIGN_INS", 2)
    expect(site.sign_in("ada", refresh_token=token_of(ada)))
    tokens = [token_of(ada)]
    for _ in range(3):
        site.now += 1
        tokens.append(expect(site.sign_in("ada"))["refresh_token"])
    assert valid(site, *tokens) == [True, False, True, True]
    assert len(credentials.token_hashes(site.backend.db, ada.id)) == 3
