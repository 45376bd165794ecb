import pytest

from minesweeper.service.ids import derived_id
from tests.support.api.client import TWO_MINES, Guest, expect, invalid
from tests.support.api.daily import start_daily
from tests.support.api.matches import act
from tests.support.api.site import DAY, Site
from tests.upgrades.test_format_1 import put

GAMES, MATCHES = "/v1/games", "/v1/matches"


def ask(guest, path, key="1", **body):
    return guest.request("POST", path, json=body, headers={"idempotency-key": key})


def made(guest, key="1"):
    ids = [expect(ask(guest, path, key), 201)["id"] for path in (GAMES, MATCHES)]
    return [*ids, expect_daily(guest)["id"]]


def expect_daily(guest):
    reply = guest.post("/v1/daily")
    assert reply.is_success
    return reply.json()


def plain_hashes(site, guest, key="1"):
    """The ids that releases 1.0 and 1.1 gave."""
    sources = f"{guest.id}|{key}", f"match|{guest.id}|{key}", f"daily|{site.now // DAY}|{guest.id}"
    return list(map(derived_id, sources))


def drop_secret(site):
    [profile] = [it for it in site.items("players") if it["sk"]["S"] == "profile"]
    put(site, "players", {k: v for k, v in profile.items() if k != "z"} | {"f": {"N": "1"}})


def test_no_id_follows_from_the_players_id_and_key(site, ada):
    elsewhere = Site()
    for item in site.items("players"):
        put(elsewhere, "players", item | ({"z": {"S": "another"}} if "z" in item else {}))
    twin = Guest(elsewhere.http, session=ada.session)
    twin.refresh()
    assert set(made(ada)).isdisjoint([*made(twin), *plain_hashes(site, ada)])


def test_a_retry_is_safe_across_rotations_of_the_signing_key(site, ada):
    first = made(ada)
    site.backend.keys.rotate()
    site.backend.keys.rotate()
    site.go_cold()
    ada.refresh()
    assert made(ada) == first


def test_a_retry_is_safe_across_the_upgrade(site, ada, monkeypatch):
    older = plain_hashes(site, ada)
    with monkeypatch.context() as patch:
        for module, id_ in zip(
            ("games.start", "matches.lobby", "daily.streaks"), older, strict=True
        ):
            patch.setattr(f"minesweeper.service.{module}.own_id", lambda *_, id_=id_: id_)
        assert made(ada) == older
    drop_secret(site)

    assert expect(ada.get("/v1/daily"))["played"]
    assert set(made(ada, "2")[:2]).isdisjoint(plain_hashes(site, ada, "2"))
    assert made(ada) == older
    site.now += DAY
    assert start_daily(ada)["id"] not in plain_hashes(site, ada)


@pytest.mark.parametrize(
    ("path", "first", "second"),
    [
        (GAMES, {}, {"difficulty": "expert"}),
        (GAMES, {"mode": "no_guess"}, {}),
        (GAMES, {}, {"seed": "a"}),
        (GAMES, {"seed": "a", "mode": "no_guess"}, {"seed": "b", "mode": "no_guess"}),
        (GAMES, {"rows": 9, "cols": 9, "mines": 10}, {}),
        (GAMES, {"rows": 9, "cols": 9, "mines": 10}, {"rows": 9, "cols": 9, "mines": 11}),
        (GAMES, {"layout": TWO_MINES}, {"layout": [".**.", "....", "...."]}),
        (MATCHES, {"difficulty": "beginner"}, {"difficulty": "expert"}),
        (MATCHES, {"seats": 4}, {"seats": 2}),
        (MATCHES, {"seats": 3, "show_boards": True}, {"seats": 3, "show_boards": False}),
    ],
)
def test_a_key_that_comes_again_with_other_settings_is_refused(site, ada, bob, path, first, second):
    it = expect(ask(ada, path, **first), 201)
    if path == GAMES:
        ada.play(it, ("reveal", 2, 0))
    else:
        act(bob, it, "join")
        act(ada, it, "start")
    before = site.everything()
    assert "other settings" in invalid(ask(ada, path, **second))["Idempotency-Key"]
    assert site.everything() == before
    assert expect(ask(ada, path, **first), 201)["id"] == it["id"]


def test_a_default_that_is_spelt_out_is_the_same_setting(ada):
    first = expect(ask(ada, GAMES), 201)
    assert expect(ask(ada, GAMES, difficulty="beginner", mode="classic"), 201) == first
