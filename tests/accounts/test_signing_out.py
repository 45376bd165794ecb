import pytest

from minesweeper.service.players import refresh_tokens
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.players import credentials
from tests.support.api.client import expect, refused


def token_of(guest):
    return guest.session["refresh_token"]


def another(site, token):
    body = {"refresh_token": token, "fresh": True}
    return expect(site.http.post("/v1/tokens", json=body))["refresh_token"]


def revoke(site, token, **body):
    return site.http.post("/v1/tokens/revoke", json={"refresh_token": token, **body})


def valid(site, *tokens):
    return [site.http.post("/v1/tokens", json={"refresh_token": t}).is_success for t in tokens]


@pytest.fixture
def before_next_transaction(site, monkeypatch):
    def arrange(action):
        transact = Database.transact

        def late(db, writes):
            monkeypatch.setattr(Database, "transact", transact)
            with site.tap.muted():
                action()
            transact(db, writes)

        monkeypatch.setattr(Database, "transact", late)

    return arrange


def test_a_fresh_token_is_the_same_player_and_leaves_the_first_valid(site, ada):
    session = expect(ada.post("/v1/tokens", refresh_token=token_of(ada), fresh=True))
    assert session["player"]["id"] == ada.id
    assert session["refresh_token"] != token_of(ada)
    assert valid(site, token_of(ada), session["refresh_token"]) == [True, True]


def test_revoking_ends_that_token_alone_and_may_be_repeated(site, ada):
    second = another(site, token_of(ada))
    for _ in range(2):
        expect(revoke(site, token_of(ada)), 204)
    assert valid(site, token_of(ada), second) == [False, True]
    refused(ada.post("/v1/tokens", refresh_token=token_of(ada), fresh=True), 401, "unauthorized")
    assert expect(ada.get("/v1/me"))["id"] == ada.id


def test_revoking_others_keeps_this_token_and_other_players(site, ada, bob):
    kept = another(site, token_of(ada))
    db = site.aws.backend().db
    for number in range(250):
        db.write(credentials.put_token(credentials.Token(ada.id, f"{number:064x}")))
    for _ in range(2):
        expect(revoke(site, kept, others=True), 204)
    assert len(credentials.token_hashes(db, ada.id)) == 1
    assert valid(site, token_of(ada), kept, token_of(bob)) == [False, True, True]


@pytest.mark.parametrize("wrong", ["nonsense", "{id}.", "{id}.guess", "é" * 3000])
def test_a_wrong_token_revokes_nothing(site, ada, wrong):
    before, wrong = site.everything(), wrong.format(id=ada.id)
    expect(revoke(site, wrong), 204)
    refused(revoke(site, wrong, others=True), 401, "unauthorized")
    assert site.everything() == before


def test_two_devices_that_sign_each_other_out_at_once_leave_one_signed_in(
    site, ada, before_next_transaction
):
    first, second = token_of(ada), another(site, token_of(ada))
    before_next_transaction(lambda: expect(revoke(site, second, others=True), 204))
    refused(revoke(site, first, others=True), 401, "unauthorized")
    assert valid(site, first, second) == [False, True]


def test_a_token_made_while_others_are_revoked_goes_too(site, ada, before_next_transaction):
    leaked, kept, made = token_of(ada), another(site, token_of(ada)), []
    before_next_transaction(lambda: made.append(another(site, leaked)))
    expect(revoke(site, kept, others=True), 204)
    assert valid(site, leaked, *made, kept) == [False, False, True]


def test_a_token_revoked_while_it_asks_for_another_gets_none(site, ada, before_next_transaction):
    leaked, kept = token_of(ada), another(site, token_of(ada))
    before_next_transaction(lambda: expect(revoke(site, kept, others=True), 204))
    refused(ada.post("/v1/tokens", refresh_token=leaked, fresh=True), 401, "unauthorized")
    assert len(credentials.token_hashes(site.backend.db, ada.id)) == 1


def test_an_account_signs_in_again_after_all_its_tokens_are_revoked(site, ada, bob):
    expect(site.sign_in("ada", refresh_token=token_of(ada)))
    second = another(site, token_of(ada))
    assert refresh_tokens.revoke_all(site.backend, ada.id) == 2
    assert valid(site, token_of(ada), second, token_of(bob)) == [False, False, True]
    assert expect(site.sign_in("ada"))["player"]["id"] == ada.id
