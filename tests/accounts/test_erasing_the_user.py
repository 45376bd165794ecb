"""Erasure against a stubbed Cognito. tests/acceptance does it on the emulator's."""

from dataclasses import replace

import boto3
import pytest
from botocore.stub import Stubber

from minesweeper.api.streams.workers import SWEEP
from minesweeper.service.players import accounts
from minesweeper.storage.dynamo.client import BACKGROUND, AwsClient
from minesweeper.storage.players.user_pool import UserPool
from tests.support.api.client import Guest, expect

POOL = "eu-west-1_AbCdEf123"
ISSUER = f"https://cognito-idp.eu-west-1.amazonaws.com/{POOL}"


@pytest.fixture
def cognito(site):
    client = boto3.client("cognito-idp", endpoint_url="http://127.0.0.1:9")
    pool = UserPool(AwsClient("cognito-idp", lambda *_: client, BACKGROUND), POOL)
    site.backend = replace(site.backend, user_pool=pool)
    with Stubber(client) as stubber:
        yield stubber
        stubber.assert_no_pending_responses()


@pytest.fixture
def released(site, cognito):
    """A player whose binding holds only a hash, as the first release stored it."""
    backend, site.backend = site.backend, replace(site.backend, user_pool=None)
    player = signed_in(site)
    site.backend = backend
    assert bindings(site) == [{"pk", "sk", "f", "p"}]
    return player


def signed_in(site):
    return Guest(site.http, session=expect(site.sign_in("sub-ada", ISSUER)))


def bindings(site):
    return [set(item) for item in site.items("players") if item["sk"]["S"] == "account"]


def expect_deletion(cognito):
    cognito.add_response("admin_delete_user", {}, {"UserPoolId": POOL, "Username": "sub-ada"})


def expect_listing(cognito, subjects, token=None, **more):
    users = [{"Attributes": [{"Name": "sub", "Value": subject}]} for subject in subjects]
    asked = {"UserPoolId": POOL, "AttributesToGet": ["sub"]}
    asked |= {"PaginationToken": token} if token else {}
    cognito.add_response("list_users", {"Users": users, **more}, asked)


def erase(site, player):
    expect(player.delete("/v1/me"), 202)
    site.settle()


def test_erasure_deletes_the_user_once(site, cognito):
    expect_deletion(cognito)
    erase(site, signed_in(site))
    assert bindings(site) == []


def test_a_failure_at_cognito_holds_up_no_data_and_is_retried(site, cognito):
    player = signed_in(site)
    player.start()
    expect(player.delete("/v1/me"), 202)
    records = site.aws.take(SWEEP)
    cognito.add_client_error("admin_delete_user", "AccessDeniedException")
    assert len(site.deliver(SWEEP, records)) == 1
    assert site.items("games") == []

    cognito.add_client_error("admin_delete_user", "TooManyRequestsException")
    cognito.add_client_error("admin_delete_user", "UserNotFoundException")
    assert site.deliver(SWEEP, records) == []
    assert bindings(site) == []


def test_a_user_who_has_become_a_new_player_is_kept(site, cognito):
    expect(signed_in(site).delete("/v1/me"), 202)
    second = signed_in(site)
    site.settle()
    assert signed_in(site).id == second.id


def test_another_issuers_subject_is_not_stored(site, cognito):
    expect(site.sign_in("ada@example.com", "https://id.example"))
    assert "ada@example.com" not in str(site.everything())


def test_an_older_binding_learns_its_subject_at_the_next_sign_in(site, cognito, released):
    assert signed_in(site).id == released.id
    expect_deletion(cognito)
    erase(site, released)


def test_the_user_of_an_older_binding_is_found_by_its_hash(site, cognito, released):
    expect_listing(cognito, ["sub-bob"], PaginationToken="next")
    expect_listing(cognito, ["sub-eve", "sub-ada"], token="next")
    expect_deletion(cognito)
    erase(site, released)


def test_the_search_is_bounded_and_a_miss_is_logged(site, cognito, released, monkeypatch, caplog):
    monkeypatch.setattr(accounts, "MAX_USERS_SEARCHED", 2)
    expect_listing(cognito, ["sub-bob", "sub-eve"], PaginationToken="next")
    erase(site, released)
    assert accounts.account_of(ISSUER, "sub-ada") in caplog.text
    assert bindings(site) == []
