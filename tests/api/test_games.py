import hashlib
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

from tests.support.api.client import TWO_MINES, clearing, expect, invalid, refused


def test_a_game_is_played_resumed_won_and_replayed(guest):
    started = guest.post("/v1/games", layout=TWO_MINES)
    game = expect(started, 201)
    path = f"/v1/games/{game['id']}"
    assert started.headers["location"] == path
    assert (game["version"], game["board"], game["started_at"]) == (0, ["####"] * 3, None)

    game = expect(guest.post(f"{path}/reveal", version=0, row=2, col=0))
    assert (game["applied"], len(game["opened"])) == (1, 8)
    expect(guest.post(f"{path}/flag", version=1, row=0, col=0))
    game = guest.resume(game)
    assert (game["version"], game["board"]) == (2, ["F###", "1111", "0000"])
    refused(guest.get(f"{path}/replay"), 409, "game_in_progress")

    game = guest.play(game, ("chord", 1, 1), ("flag", 0, 3))
    assert (game["status"], game["applied"], game["board"][0]) == ("won", 1, "F11#")
    assert game["result"]["unranked_reasons"] == ["practice", "custom_board"]
    replay = expect(guest.get(f"{path}/replay"))
    assert [move["action"] for move in replay["moves"]] == ["reveal", "flag", "chord"]
    assert replay["mine_cells"] == [[0, 0], [0, 3]]


def test_a_no_guess_game_keeps_its_commitment(guest):
    game = guest.start(difficulty="expert", mode="no_guess", seed="smoke")
    assert game["commitment"] == hashlib.sha256(b"smoke").hexdigest()
    game = guest.play(game, *clearing(game, "smoke"))
    assert (game["status"], game["result"]["seed"]) == ("won", "smoke")


def test_an_idempotency_key_gives_the_same_game(guest):
    headers = {"idempotency-key": str(uuid.uuid4())}
    first, second = (guest.request("POST", "/v1/games", headers=headers) for _ in range(2))
    assert expect(first, 201) == expect(second, 201)


def test_games_are_listed_and_abandoned(guest, eventually):
    older, newer = guest.start(), guest.start()
    eventually(lambda: [game["id"] for game in guest.games(limit=1)] == [newer["id"], older["id"]])
    expect(guest.delete(f"/v1/games/{newer['id']}"), 204)
    refused(guest.get(f"/v1/games/{newer['id']}"), 404, "not_found")
    assert [game["id"] for game in guest.games()] == [older["id"]]


def test_errors_are_problem_documents(guest, new_guest, http):
    game = guest.start(layout=TWO_MINES)
    assert "0 to 2" in invalid(guest.send(game, ("reveal", 3, 0)))["moves.0.row"]
    refused(guest.request("POST", "/v1/games", content="{"), 400, "invalid_json")
    refused(http.get(f"/v1/games/{game['id']}"), 401, "unauthorized")
    refused(new_guest().send(game, ("reveal", 2, 0)), 404, "not_found")
    stale = refused(guest.send(game | {"version": 7}, ("reveal", 2, 0)), 409, "version_conflict")
    assert stale["game"] == game


def test_a_body_is_read_whatever_its_content_type(guest):
    form = {"content-type": "application/x-www-form-urlencoded"}
    started = guest.request("POST", "/v1/games", content='{"difficulty":"Expert"}', headers=form)
    assert expect(started, 201)["mines"] == 99


def race(guest, game, moves):
    together = threading.Barrier(len(moves))

    def send(move):
        together.wait()
        return guest.send(game, move)

    with ThreadPoolExecutor(len(moves)) as pool:
        return list(pool.map(send, moves))


def test_of_16_different_moves_at_one_version_exactly_one_is_accepted(guest):
    game = guest.start(difficulty="intermediate")
    replies = race(guest, game, [("flag", 0, col) for col in range(16)])
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 15
    winner = next(reply.json() for reply in replies if reply.status_code == 200)
    game = guest.resume(game)
    assert (game["version"], game["flags"], game["board"]) == (1, 1, winner["board"])


def test_16_copies_of_one_move_are_applied_once_and_all_accepted(guest):
    game = guest.start(difficulty="intermediate")
    replies = [expect(reply) for reply in race(guest, game, [("reveal", 8, 8)] * 16)]
    assert replies[0]["opened"]
    assert all(reply["opened"] == replies[0]["opened"] for reply in replies)
    game = guest.resume(game)
    assert (game["version"], game["moves_count"]) == (1, 1)
