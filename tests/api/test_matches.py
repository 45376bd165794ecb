"""Private matches only: a quick match could pair the smoke test with a real player."""

from tests.support.api.client import as_json, expect


def test_two_guests_race_until_one_resigns(new_guest, http, eventually):
    host, rival = new_guest(), new_guest()
    path = f"/v1/matches/{expect(host.post('/v1/matches'), 201)['id']}"
    assert expect(rival.post(f"{path}/join"))["status"] == "countdown"
    eventually(lambda: expect(host.get(path))["status"] == "playing")

    mine = expect(host.get(path))["me"]
    row, col = divmod("".join(mine["board"]).index("#"), 9)
    moved = host.post(f"{path}/moves", version=mine["version"], moves=[as_json(("flag", row, col))])
    assert expect(moved)["me"]["flags"] == 1
    assert expect(rival.post(f"{path}/leave"))["result"]["winner_id"] == host.id
    assert len(expect(http.get(f"{path}/replays"))["replays"]) == 2
