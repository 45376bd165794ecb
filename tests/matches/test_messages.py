import json

import pytest

from minesweeper.api.routes import SOCKET_ROUTES
from tests.support.api.client import TWO_MINES, expect
from tests.support.api.logs import captured_logs
from tests.support.api.matches import a_mine, begin, read
from tests.support.api.site import HOUR
from tests.support.api.sockets import SiteSocket

FLAG = {"action": "flag", "row": 0, "col": 0}
BODIES = {
    "reveal": {"version": 0, "row": 1, "col": 1},
    "flag": {"version": 0, "row": 0, "col": 0},
    "moves": {"version": 0, "moves": [FLAG]},
    "resume": None,
}


@pytest.fixture
def socket(site):
    return SiteSocket(site)


def over_http(guest, kind, game, body):
    path = f"/v1/games/{game['id']}"
    return guest.post(f"{path}/{kind}", **body) if body else guest.get(path)


@pytest.mark.parametrize("kind", BODIES)
def test_a_game_is_answered_as_over_http_and_a_retry_may_take_either(ada, socket, kind):
    game = ada.start(layout=TWO_MINES)
    answer = socket.expect(kind, ada, game_id=game["id"], body=BODIES[kind])
    assert answer == expect(over_http(ada, kind, game, BODIES[kind]))
    assert answer["version"] == (kind != "resume")


@pytest.mark.parametrize("body", [{"version": 5, "row": 0, "col": 0}, {"version": 0, "row": 9}])
def test_so_is_a_refusal(ada, socket, body):
    game = ada.start()
    reply, http = (
        socket.ask("flag", ada, game_id=game["id"], body=body),
        over_http(ada, "flag", game, body),
    )
    assert (reply["status"], reply["body"]) == (http.status_code, http.json())
    assert reply["status"] in (409, 422)


@pytest.mark.parametrize("kind", BODIES)
def test_a_board_of_over_1000_cells_is_refused_untouched(ada, socket, kind):
    game = ada.start(rows=13, cols=77, mines=1)
    problem = socket.expect(kind, ada, status=422, game_id=game["id"], body=BODIES[kind])
    assert "1000 cells" in problem["detail"]
    assert ada.resume(game) == game


def test_the_largest_replies_fit_a_frame(ada, socket):
    game = ada.start(layout=["*" + "." * 99, *["." * 100] * 9])
    off_board = {"version": 0, "moves": [FLAG | {"row": 100, "col": 100}] * 100}
    socket.expect("moves", ada, status=422, game_id=game["id"], body=off_board)
    opening = {"version": 0, "row": 9, "col": 99}
    assert len(socket.expect("reveal", ada, game_id=game["id"], body=opening)["opened"]) == 999


@pytest.mark.parametrize(
    ("text", "status", "cause", "reply_id"),
    [
        ("ping", 400, "not JSON", None),
        ('{"type": "ping", "id": NaN}', 400, "NaN", None),
        ("[" * 5000, 400, "nested", None),
        ("", 422, "type must be one of", None),
        ('["ping"]', 422, "JSON object", None),
        ('{"id": 1}', 422, "flag, match_moves, moves, ping, resume, reveal, watch", 1),
        ('{"id": "é", "type": "jump"}', 422, "type must be", "é"),
        ('{"id": 1.5, "type": ["ping"]}', 422, "type must be", 1.5),
        ('{"id": 1, "type": "$disconnect"}', 422, "type must be", 1),
        ('{"id": 1, "type": "$default"}', 422, "type must be", 1),
        ('{"id": 1e999, "type": "ping"}', 422, "id must be", None),
        ('{"id": {}, "type": "ping"}', 422, "id must be", None),
        (json.dumps({"id": "x" * 129, "type": "ping"}), 422, "128 characters", None),
        ('{"id": 1, "type": "watch", "match": "a"}', 422, "match is not a known field", 1),
        ('{"id": 1, "type": "watch", "match_id": 5}', 422, "match_id is required", 1),
        ('{"id": 1, "type": "watch", "match_id": "\\ud800"}', 404, "no such match", 1),
        ('{"id": 1, "type": "moves", "token": 5}', 401, "`token`", 1),
        (json.dumps({"id": 1, "type": "moves", "body": "é" * 6000}), 413, "32 KiB", 1),
        (json.dumps({"id": 1, "type": "moves", "body": "x" * 120_000}), 413, "32 KiB", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_message_that_cannot_be_understood_is_told_why(socket, text, status, cause, reply_id):
    reply = socket.exchange(text)
    assert (reply["type"], reply["id"], reply["status"]) == ("reply", reply_id, status)
    assert cause in reply["body"]["detail"]


def test_no_bad_token_or_body_and_no_other_player_changes_anything(site, ada, bob, cy, monkeypatch):
    socket, expired = SiteSocket(site), ada.session["access_token"]
    site.now += HOUR
    for guest in (ada, bob, cy):
        guest.refresh()
    game, match = ada.start(), begin(site, ada, bob)
    mine = dict(zip(FLAG, a_mine(match), strict=True))
    messages = {kind: {"game_id": game["id"], "body": body} for kind, body in BODIES.items()}
    messages["match_moves"] = {"match_id": match["id"], "body": {"version": 0, "moves": [mine]}}
    messages["watch"] = {"match_id": match["id"]}
    assert messages.keys() == SOCKET_ROUTES.keys() - {"ping", "$default", "$connect", "$disconnect"}
    before = site.everything()

    with captured_logs(monkeypatch) as logs:
        for kind, fields in messages.items():
            assert "expired" in socket.expect(kind, status=401, token=expired, **fields)["detail"]
            for token in ("", "nonsense", ada.session["refresh_token"], ["a"]):
                socket.expect(kind, status=401, token=token, **fields)
            socket.expect(kind, ada, status=422, **fields | {"body": [1]})
            if kind != "watch":
                socket.expect(kind, status=401, **fields)
                socket.expect(kind, cy, status=403 if kind == "match_moves" else 404, **fields)
    assert site.everything() == before
    for token in (expired, *(ada.session[name] for name in ("access_token", "refresh_token"))):
        assert token not in logs.getvalue()

    played = socket.expect("match_moves", ada, **messages["match_moves"])
    assert played == read(ada, match) | {"opened": [], "applied": 1}
