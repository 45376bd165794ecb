from tests.support.api.client import expect
from tests.support.games.deduction import ranked_win

BOARD = "/v1/leaderboards/beginner"


def test_a_ranked_win_reaches_the_boards_and_leaves_with_its_player(guest, http, eventually):
    game = ranked_win(guest)
    time_ms, day = game["result"]["time_ms"], game["finished_at"][:10]

    mine = eventually(lambda: expect(guest.get(f"{BOARD}/me", mode="no_guess"))["me"])
    assert (mine["game_id"], mine["time_ms"], mine["player"]["id"]) == (
        game["id"],
        time_ms,
        guest.id,
    )
    assert guest.stats()["beginner", "no_guess"][2] == time_ms
    assert expect(http.get(f"/v1/games/{game['id']}/replay"))["ranked"]

    def on_the_daily_board():
        entries = guest.pages(BOARD, "entries", mode="no_guess", period="daily", on=day, limit=50)
        return any(entry["game_id"] == game["id"] for entry in entries)

    eventually(on_the_daily_board)
    expect(guest.delete("/v1/me"), 202)
    eventually(lambda: guest.get(f"/v1/games/{game['id']}").status_code == 404)
    assert not on_the_daily_board()
