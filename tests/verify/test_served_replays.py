import httpx
import pytest

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from tests.support.games.replays import run_verify, verdicts
from tests.support.games.simulated_players import BOTS, HONEST
from tests.support.local.server import local_server

SEED = "served"
SIZE = PRESETS[Difficulty.INTERMEDIATE]


@pytest.fixture
def serve():
    """Plays moves on a real server, and gives the finished game and its replay's bytes."""
    now = [1_800_000_000_000]
    with (
        local_server(clock=lambda: now[0], new_seed=lambda: SEED) as server,
        httpx.Client(base_url=f"{server.url}/v1", trust_env=False, timeout=60) as http,
    ):
        http.headers["Authorization"] = f"Bearer {http.post('/players').json()['access_token']}"

        def play(request, moves, *, timed=True):
            game, began = http.post("/games", json=request).json(), now[0]
            for batch in [moves[:1], *(moves[at : at + 20] for at in range(1, len(moves), 20))]:
                now[0] = began + batch[-1].t_ms
                sent = [(m if timed else m._replace(t_ms=None))._asdict() for m in batch]
                body = {"version": game["version"], "moves": sent}
                game = http.post(f"/games/{game['id']}/moves", json=body).json()
            return game, http.get(f"/games/{game['id']}/replay").content

        yield play


@pytest.mark.parametrize("mode", Mode)
def test_verify_reaches_the_servers_verdict_on_its_replays(serve, mode):
    for player, timed, reasons in [
        (HONEST["mouse, flag and chord at once"], True, []),
        (HONEST["mouse"], False, []),
        (BOTS["instant"], True, ["too_fast", "bot_pattern"]),
        (BOTS["instant"], False, ["too_fast"]),
        (BOTS["fixed pace"], True, ["bot_pattern"]),
    ]:
        moves = player.win_from(Game.seeded(SIZE, SEED, mode)).moves
        game, replay = serve({"difficulty": "intermediate", "mode": mode}, moves, timed=timed)
        assert game["result"]["unranked_reasons"] == reasons
        assert verdicts(replay) == [
            {
                "id": game["id"],
                "ok": True,
                "status": "won",
                "board": game["board"],
                "bbbv": game["result"]["bbbv"],
                "board_verified": True,
                "suspicions": reasons,
            }
        ]


def test_a_lost_game_on_a_layout_is_ok_with_no_seed_to_verify(serve):
    _, replay = serve({"layout": ["*.", ".."]}, [Move(Action.REVEAL, 0, 0, 0)])
    [verdict] = verdicts(replay)
    assert (verdict["status"], verdict["board_verified"]) == ("lost", None)
    assert run_verify(replay).exit_code == 0
