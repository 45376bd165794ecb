import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api.client import Guest, expect, invalid, refused
from tests.support.api.site import HOUR, MINUTE


def named(site, name):
    return site.http.post("/v1/players", content=json.dumps({"name": name}))


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("  Ada\n", "Ada"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("e\u0301" * 24, "\u00e9" * 24),
        ("扫雷高手", "扫雷高手"),
        ("می\u200cروم", "می\u200cروم"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("<b>&\"'", "<b>&\"'"),
    ],
)
def test_a_name_is_trimmed_and_normalised_in_any_script(site, given, kept):
    assert expect(named(site, given), 201)["player"]["name"] == kept


@pytest.mark.parametrize(
    "name",
    ["", "  ", "x" * 25, "a\0b", "a\nb", "a\x1b[2J", "a\u202eb", "a\u2066b", "a\u2028b", "\ud800",
     "\u200b", "\u3164", 7, ["Ada"]],
    ids=ascii,
)  # fmt: skip
def test_a_name_that_could_not_be_shown_is_refused(site, ada, name):
    assert list(invalid(named(site, name))) == ["name"]
    rename = ada.request("PATCH", "/v1/me", content=json.dumps({"name": name}))
    assert list(invalid(rename)) == ["name"]


def test_a_missing_name_is_generated(site):
    assert 1 <= len(site.guest().session["player"]["name"]) <= 24


def test_an_access_token_lasts_an_hour_and_the_refresh_token_stays_valid(site, ada):
    first = ada.session
    site.now += first["expires_in"] * 1000 - 1
    expect(ada.get("/v1/me"))
    site.now += 1
    assert "expired" in refused(ada.get("/v1/me"), 401, "unauthorized")["detail"]
    ada.refresh()
    assert (first["expires_in"], ada.session["refresh_token"]) == (3600, first["refresh_token"])
    expect(ada.get("/v1/me"))


def test_a_refresh_token_is_stored_only_as_a_hash_and_must_be_exact(site, ada, bob):
    token = ada.session["refresh_token"]
    secret = token.partition(".")[2]
    assert secret not in json.dumps(site.everything())
    for wrong in (
        token[:-1],
        f"{bob.id}.{secret}",
        ada.id,
        ada.session["access_token"],
        "x" * 9000,
    ):
        refused(site.http.post("/v1/tokens", json={"refresh_token": wrong}), 401, "unauthorized")


def test_one_address_may_create_600_guests_an_hour(site):
    site.address = "2001:db8::1"
    for _ in range(600):
        site.guest()
    site.now += 10 * MINUTE
    site.address = "2001:db8::2"
    reply = site.http.post("/v1/players")
    refused(reply, 429, "rate_limited")
    assert reply.headers["retry-after"] == "3000"
    assert "2001:db8" not in json.dumps(site.everything())
    site.address = "2001:db8:0:1::1"
    site.guest()
    site.now += HOUR
    site.address = "2001:db8::1"
    site.guest()


def test_a_guest_who_signs_in_keeps_their_games_on_every_device(site, ada):
    game = ada.start()
    for _ in range(2):
        linked = expect(site.sign_in("ada", refresh_token=ada.session["refresh_token"]))
        assert (linked["linked"], linked["player"]["id"]) == (True, ada.id)
    phone = Guest(site.http, session=expect(site.sign_in("ada")))
    assert (phone.session["linked"], phone.games()) == (False, [game])
    phone.refresh()
    ada.refresh()


def test_a_known_account_gets_its_own_player_and_the_guest_stays_apart(site, bob):
    own = expect(site.sign_in("ada"))["player"]
    for token in (bob.session["refresh_token"], "stale"):
        session = expect(site.sign_in("ada", refresh_token=token))
        assert (session["player"], session["linked"]) == (own, False)
    assert expect(site.sign_in("bob", refresh_token=bob.session["refresh_token"]))["linked"]


def test_the_same_subject_at_another_issuer_is_another_account(site):
    ours, theirs = site.sign_in("ada"), site.sign_in("ada", issuer="https://other.example")
    assert expect(ours)["player"]["id"] != expect(theirs)["player"]["id"]


def test_a_new_account_is_not_bound_to_a_taken_or_unknown_guest(site, ada):
    token = ada.session["refresh_token"]
    expect(site.sign_in("ada", refresh_token=token))
    before = site.everything()
    refused(site.sign_in("eve", refresh_token=token), 409, "already_linked")
    refused(site.sign_in("eve", refresh_token="wrong"), 401, "unauthorized")
    assert site.everything() == before


def test_first_sign_ins_at_once_bind_one_player(site):
    tokens = [site.guest().session["refresh_token"] for _ in range(4)] * 2 + [None] * 4
    with ThreadPoolExecutor(len(tokens)) as pool:
        replies = list(pool.map(lambda token: site.sign_in("ada", refresh_token=token), tokens))
    assert len({expect(reply)["player"]["id"] for reply in replies}) == 1
    assert sum("a" in item for item in site.items("players")) == 1


def test_without_an_identity_provider_nobody_can_sign_in(site):
    assert expect(site.http.get("/v1/config"))["sign_in"] is None
    refused(site.http.post("/v1/accounts"), 401, "unauthorized")
