import json

import jwt
import pytest

from minesweeper.api.route import Access
from minesweeper.api.routes import ROUTES
from minesweeper.service.players import access_tokens
from minesweeper.storage.players.signing_keys import REFRESH_SECONDS, SigningKey
from tests.support.api.client import GOOD_BODIES, expect, refused
from tests.support.api.logs import captured_logs
from tests.support.api.matches import WARM_UP
from tests.support.api.site import HOUR, MINUTE


def bad_tokens(site, owner):
    key = site.backend.keys.current()
    claims = {"sub": owner.id, "exp": site.now // 1000 + 60}
    header, _, signature = owner.session["access_token"].split(".")
    other_claims = access_tokens.issue(key, owner.id, site.now + HOUR).split(".")[1]
    return {
        "none at all": None,
        "expired": access_tokens.issue(key, owner.id, site.now - HOUR),
        "another key": access_tokens.issue(SigningKey("other", "x" * 64), owner.id, site.now),
        "another key under our id": access_tokens.issue(
            SigningKey(key.id, "x" * 64), owner.id, site.now
        ),
        "alg none": jwt.encode(claims, None, "none", headers={"kid": key.id}),
        "another algorithm": jwt.encode(claims, key.secret, "HS512", headers={"kid": key.id}),
        "altered claims": f"{header}.{other_claims}.{signature}",
        "a refresh token": owner.session["refresh_token"],
        "a key id that is not text": "eyJhbGciOiJIUzI1NiIsImtpZCI6W119.e30.e30",
        "very long": "e30." * 2000,
    }


def call(site, route, game, token, body):
    path = route.path.format(id=game["id"], difficulty="beginner")
    path += "?seat=0" * (route.name == "match_analysis")
    headers = {"authorization": f"Bearer {token}"} if token else {}
    return site.http.request(route.method, path, json=body, headers=headers)


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_no_bad_token_and_no_other_player_gets_in(site, ada, bob, route):
    game, other = ada.start(), {"player_id": ada.id}
    own = {"refresh_token": bob.session["refresh_token"]} if route.name == "refresh" else None
    own = {"match_moves": WARM_UP, "remove_player": other, "follow": other}.get(route.name, own)
    body, before = GOOD_BODIES.get(route.name, own), site.everything()

    for kind, token in bad_tokens(site, ada).items():
        reply = call(site, route, game, token, body)
        if route.access is Access.PUBLIC and "{id}" not in route.path:
            assert reply.status_code == route.status, kind
        elif route.access in (Access.PUBLIC, Access.OPTIONAL):
            refused(reply, 404, "not_found")
        else:
            assert reply.status_code == 401, kind
            assert site.everything() == before
        assert ada.id not in reply.text

    reply = call(site, route, game, bob.session["access_token"], body)
    site.settle()
    if route.access is Access.MODERATOR:
        refused(reply, 403, "forbidden")
    elif route.name == "unfollow":
        expect(reply, 204)
    elif "{id}" in route.path:
        missing = call(site, route, {"id": "a" * 20}, bob.session["access_token"], body)
        assert refused(reply, 404, "not_found") == missing.json()
    assert ada.id not in reply.text
    assert game["id"] not in reply.text
    assert (ada.resume(game), expect(ada.get("/v1/me"))["name"]) == (game, "Ada")


def test_no_reply_or_log_holds_a_token_or_a_live_games_secrets(site, monkeypatch):
    replies = []
    with captured_logs(monkeypatch) as logs:
        ada = site.guest("Ada\\n")
        site.http.event_hooks["response"] = [replies.append]
        site.next_seed = seed = "the-secret-seed"
        game = ada.play(ada.start(difficulty="expert"), ("reveal", 8, 8))
        for route in ROUTES:
            # An import is another game, and a finished one.
            if route.method != "DELETE" and route.name != "import_recording":
                for token in ada.session["access_token"], ada.session["refresh_token"]:
                    call(site, route, game, token, GOOD_BODIES.get(route.name))
        ada.request("POST", "/v1/games", content=ada.session["refresh_token"])
        ada.get("/v1/games", cursor=ada.session["access_token"])

    said = logs.getvalue() + "".join(f"{reply.headers} {reply.text}" for reply in replies)
    # Only the computer's own game has mines to show, and they are a Beginner board's.
    [computers] = (reply.json() for reply in replies if "mine_cells" in reply.text)
    assert (computers["player"]["id"], len(computers["mine_cells"])) == ("computer", 10)
    assert said.count("mine_cells") == 1
    secrets = (seed, "bbbv", site.backend.keys.current().secret)
    for secret in (*secrets, ada.session["access_token"], ada.session["refresh_token"]):
        assert secret not in said
    lines = [json.loads(line) for line in logs.getvalue().splitlines()]
    assert len(lines) == len(replies) + 1
    assert {name for line in lines for name in line if not name[0].isupper()} == {
        *("_aws", "level", "message", "timestamp", "service", "request_id"),
        *("status", "code", "ms", "player_id", "game_id", "match_id", "puzzle_id", "subject_id"),
    }


def test_metrics_count_what_happened_once(site, ada, monkeypatch):
    with captured_logs(monkeypatch) as logs:
        game = ada.start(layout=["*.", ".."])
        for _ in range(2):
            ada.play(game, ("flag", 1, 1), ("reveal", 0, 0))
    metrics = [json.loads(line) for line in logs.getvalue().splitlines() if "_aws" in line]
    counts = [{name: line[name] for name in line if name[0].isupper()} for line in metrics]
    assert counts == [{"GamesStarted": [1]}, {"Moves": [2], "GamesLost": [1]}]


def test_our_own_bug_shows_only_the_requests_id_and_is_logged(site, ada, monkeypatch):
    monkeypatch.setattr("minesweeper.storage.games.games.load", lambda *_: 1 / 0)
    with captured_logs(monkeypatch) as logs:
        assert refused(ada.get(f"/v1/games/{'a' * 20}"), 500, "internal")["detail"] == "request-1"
    assert "ZeroDivisionError" in logs.getvalue()


def test_rotating_the_key_signs_nobody_out(site, ada):
    warm = site.backend
    site.go_cold()
    site.backend.keys.rotate()
    bob = site.guest()
    kids = {jwt.get_unverified_header(g.session["access_token"])["kid"] for g in (ada, bob)}
    assert len(kids) == 2
    site.go_cold()
    for backend in [site.backend, warm]:
        site.backend = backend
        for guest in (ada, bob, ada, bob):
            expect(guest.get("/v1/me"))


def test_a_key_two_rotations_old_no_longer_checks_but_its_player_can_refresh(site, ada):
    site.backend.keys.rotate()
    site.backend.keys.rotate()
    site.go_cold()
    site.now += MINUTE
    refused(ada.get("/v1/me"), 401, "unauthorized")
    ada.refresh()
    expect(ada.get("/v1/me"))


def test_a_warm_signer_takes_up_a_new_key_within_five_minutes(site, monkeypatch):
    seconds = [0]
    signer = site.backend.keys
    monkeypatch.setattr(signer, "_monotonic", lambda: seconds[0])
    old = signer.current()
    site.aws.backend().keys.rotate()
    assert signer.current() == old
    seconds[0] = REFRESH_SECONDS
    assert signer.current() != old


def test_made_up_key_ids_do_not_each_cost_a_call(site, ada, monkeypatch):
    monkeypatch.setattr(site.backend.keys, "_monotonic", lambda: 0)
    with site.tap.listening() as calls:
        for number in range(10):
            token = access_tokens.issue(SigningKey(str(number), "x" * 64), ada.id, site.now)
            reply = site.http.get("/v1/me", headers={"authorization": f"Bearer {token}"})
            refused(reply, 401, "unauthorized")
    assert len(calls) == 2
