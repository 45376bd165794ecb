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
