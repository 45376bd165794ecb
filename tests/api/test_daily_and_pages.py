from tests.support.api.client import expect


def test_the_daily_challenge_is_one_game_a_day(guest, http):
    game = expect(guest.post("/v1/daily"), 201)
    today = expect(guest.get("/v1/daily"))
    # The two requests may fall on either side of midnight.
    assert today["game_id"] == (game["id"] if today["date"] == game["daily"] else None)
    assert "entries" in expect(http.get("/v1/daily/leaderboard"))


def test_a_player_has_a_public_page(guest, http):
    assert expect(http.get(f"/v1/players/{guest.id}"))["name"] == "Smoke test"
