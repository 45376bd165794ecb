from tests.support.api.client import expect, refused


def test_the_config_is_public(http):
    config = expect(http.get("/v1/config"))
    assert {"name": "expert", "rows": 16, "cols": 30, "mines": 99} in config["difficulties"]
    assert config["limits"]["max_batch"] == 100


def test_a_guest_refreshes_renames_and_is_erased(guest, http, eventually):
    guest.refresh()
    assert expect(guest.request("PATCH", "/v1/me", json={"name": " Zoë "}))["name"] == "Zoë"
    profile = expect(guest.get("/v1/me"))
    assert (profile["id"], profile["name"], profile["stats"]) == (guest.id, "Zoë", [])
    game = guest.start()

    expect(guest.delete("/v1/me"), 202)
    refused(guest.post("/v1/games"), 401, "unauthorized")
    body = {"refresh_token": guest.session["refresh_token"]}
    refused(http.post("/v1/tokens", json=body), 401, "unauthorized")
    eventually(lambda: guest.get(f"/v1/games/{game['id']}").status_code == 404)


def test_an_access_token_is_not_an_identity_providers_token(guest):
    assert guest.post("/v1/accounts").status_code == 401


def test_signing_out_everywhere_else_leaves_only_the_fresh_token(guest):
    old = guest.session["refresh_token"]
    guest.session = expect(guest.post("/v1/tokens", refresh_token=old, fresh=True))
    new = guest.session["refresh_token"]
    expect(guest.post("/v1/tokens/revoke", refresh_token=new, others=True), 204)
    refused(guest.post("/v1/tokens", refresh_token=old), 401, "unauthorized")
    guest.refresh()
    expect(guest.post("/v1/tokens/revoke", refresh_token=new), 204)
    refused(guest.post("/v1/tokens", refresh_token=new), 401, "unauthorized")


def test_the_export_holds_a_large_game_and_arrives_gzipped(guest, eventually):
    game = guest.start(rows=100, cols=100, mines=1000)
    eventually(lambda: "unfinished_games" in expect(guest.get("/v1/me/export"))["data"])
    reply = guest.get("/v1/me/export")
    assert reply.headers["content-encoding"] == "gzip"
    assert [found["id"] for found in expect(reply)["data"]["unfinished_games"]] == [game["id"]]
