"""How long a warm function trusts the signing keys that it holds."""

from types import SimpleNamespace

import pytest

from minesweeper.storage.dynamo.client import INTERACTIVE
from minesweeper.storage.players.signing_keys import MAX_AGE_SECONDS, REFRESH_SECONDS, RETRY_SECONDS
from minesweeper_app.local.clients import direct_clients
from minesweeper_app.local.embedded import EmbeddedAws
from tests.support.api.client import expect, refused
from tests.support.api.faults import error
from tests.support.api.site import Site


class Warm:
    """One instance that has checked Ada's token. Its time passes only when a test says so."""

    def __init__(self, monkeypatch):
        self.seconds, self.reads, self.hangs = 0, 0, False
        self.aws = EmbeddedAws()
        clock = SimpleNamespace(monotonic=lambda: self.seconds, sleep=lambda _: None)
        monkeypatch.setattr("minesweeper.storage.dynamo.client.time", clock)
        self.site = Site(
            aws=self.aws, clients=direct_clients(self.answer), retry_policy=INTERACTIVE
        )
        monkeypatch.setattr(self.site.backend.keys, "_monotonic", clock.monotonic)
        self.ada = self.site.guest()
        expect(self.ada.get("/v1/me"))
        self.reads = 0

    def answer(self, target, body):
        if target.endswith("GetSecretValue"):
            self.reads += 1
            if self.hangs:
                self.seconds += INTERACTIVE.budget + 1
                return error(500, "InternalServiceError")
        return self.aws.answer(target, body)

    def rotate_elsewhere(self):
        self.aws.backend().keys.rotate()

    def ask_at(self, seconds):
        self.seconds = seconds
        return self.ada.get("/v1/me")


@pytest.fixture
def warm(monkeypatch):
    return Warm(monkeypatch)


def test_it_reads_the_secret_once_in_five_minutes(warm):
    for seconds in range(0, 3 * REFRESH_SECONDS, 50):
        expect(warm.ask_at(seconds))
    assert warm.reads == 2


def test_a_key_that_was_rotated_out_stops_working_within_five_minutes(warm):
    warm.rotate_elsewhere(), warm.rotate_elsewhere()
    refused(warm.ask_at(REFRESH_SECONDS), 401, "unauthorized")
    warm.ada.refresh()
    expect(warm.ada.get("/v1/me"))


def test_the_previous_key_works_until_it_is_rotated_out_too(warm):
    warm.rotate_elsewhere()
    for turn in (1, 2):
        expect(warm.ask_at(turn * REFRESH_SECONDS))
    warm.rotate_elsewhere()
    refused(warm.ask_at(3 * REFRESH_SECONDS), 401, "unauthorized")


def test_play_goes_on_for_an_hour_without_secrets_manager_and_resumes_with_it(warm):
    warm.hangs = True
    for seconds in (REFRESH_SECONDS, REFRESH_SECONDS + RETRY_SECONDS - 1):
        expect(warm.ask_at(seconds))
    warm.site.guest()
    assert warm.reads == 1
    expect(warm.ask_at(MAX_AGE_SECONDS - 10))
    assert warm.ask_at(MAX_AGE_SECONDS).status_code == 503
    warm.hangs = False
    expect(warm.ada.get("/v1/me"))


def test_a_rotation_during_a_failure_takes_effect_a_minute_after_it(warm):
    warm.hangs = True
    warm.rotate_elsewhere(), warm.rotate_elsewhere()
    expect(warm.ask_at(REFRESH_SECONDS))
    warm.hangs = False
    refused(warm.ask_at(REFRESH_SECONDS + RETRY_SECONDS), 401, "unauthorized")
