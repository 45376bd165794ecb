"""Sign-in, against a mock provider. The real handler runs, behind a stand-in for the authorizer."""

import base64
import hashlib
import json
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from minesweeper_functions.players import sign_in
from tests.support.web.network import Loss, Reply, json_reply, origin

pytestmark = pytest.mark.xdist_group("web-screens")

CLIENT_ID = "web-client"


class Provider:
    """Signs `subject` in at once, and gives the ID token only for the right PKCE verifier."""

    url = None
    subject = "ada"

    def __init__(self):
        self.tampering = {}

    def answer(self, request):
        address = urlsplit(request.path)
        if address.path == "/.well-known/openid-configuration":
            endpoints = {"authorization_endpoint": "authorize", "token_endpoint": "token"}
            return json_reply(200, {name: f"{self.url}/{path}" for name, path in endpoints.items()})
        if address.path == "/authorize":
            self.asked = dict(parse_qsl(address.query))
            back = {"code": "one-time", "state": self.asked["state"]} | self.tampering
            return Reply(302, {"location": f"{self.asked['redirect_uri']}?{urlencode(back)}"})
        form = dict(parse_qsl(request.body.decode()))
        digest = hashlib.sha256(form.pop("code_verifier").encode()).digest()
        proven = base64.urlsafe_b64encode(digest).decode()[:-1] == self.asked["code_challenge"]
        repeated = {name: self.asked[name] for name in ("client_id", "redirect_uri")}
        if proven and form == {"grant_type": "authorization_code", "code": "one-time", **repeated}:
            return json_reply(200, {"id_token": f"id-of-{self.subject}", "access_token": "other"})
        return json_reply(400, {"error": "invalid_grant"})


@pytest.fixture
def provider(network, world):
    provider = Provider()

    def gateway(request):
        if request.path == "/v1/config":
            config = json.loads(network.forward(request).body)
            offer = {"issuer": provider.url, "client_id": CLIENT_ID}
            return json_reply(200, config | {"sign_in": offer})
        if request.path != "/v1/accounts":
            return network.forward(request)
        assert request.headers["authorization"] == f"Bearer id-of-{provider.subject}"
        claims = {"iss": provider.url, "sub": provider.subject}
        context = {"authorizer": {"jwt": {"claims": claims}}}
        event = {"requestContext": context, "body": request.body.decode()}
        reply = sign_in.handler.invoke(event, world.server.backend)
        return json_reply(reply["statusCode"], json.loads(reply["body"]))

    with origin(provider.answer) as provider.url:
        network.reachable.append(provider.url)
        network.answer = gateway
        yield provider


def sign_in_on(tab):
    tab.button("Sign in").click()
    expect(tab.button("Sign out")).to_be_visible()
    return tab.session()["player"]


def test_an_account_takes_over_the_guest_and_is_found_again_after_signing_out(tab, provider):
    guest = tab.open("#/settings").session()["player"]
    assert sign_in_on(tab) == guest
    assert tab.page.url == f"{tab.url}/#/settings"
    assert tab.violations() == []
    wanted = {
        "response_type": "code",
        "scope": "openid",
        "client_id": CLIENT_ID,
        "redirect_uri": f"{tab.url}/",
        "code_challenge_method": "S256",
    }
    assert provider.asked.items() >= wanted.items()

    tab.button("Sign out").click()
    expect(tab.button("Sign in")).to_be_visible()
    second_guest = tab.session()["player"]
    assert second_guest["id"] != guest["id"]
    assert sign_in_on(tab) == guest
    expect(tab.button(f"Switch back to {second_guest['name']}")).to_be_visible()


def test_signing_out_revokes_the_code(tab, provider, world):
    sign_in_on(tab.open("#/settings"))
    code = tab.session()["refresh_token"]
    tab.button("Sign out").click()
    expect(tab.notice()).to_contain_text("You are signed out.")
    with pytest.raises(httpx.HTTPStatusError, match="401"):
        world.call("POST", "/tokens", refresh_token=code)


def test_signing_out_offline_forgets_the_player_and_says_what_is_left(
    tab, provider, network, expected_failures
):
    expected_failures.append("ERR_")
    player = sign_in_on(tab.open("#/settings"))
    network.answer = lambda _: Loss.CUT
    tab.button("Sign out").click()
    expect(tab.notice()).to_contain_text("your recovery code may still work")
    assert player["id"] + "." not in tab.page.evaluate("JSON.stringify(localStorage)")


def test_a_guest_of_another_account_does_not_bar_the_way(tab, provider, world, expected_failures):
    expected_failures.append("409")
    first = sign_in_on(tab.open("#/settings"))
    own = tab.session()["refresh_token"]
    code = world.call("POST", "/tokens", refresh_token=own, fresh=True)["refresh_token"]
    tab.button("Sign out").click()
    expect(tab.button("Sign in")).to_be_visible()
    tab.page.get_by_label("A code from another device").fill(code)
    tab.button("Use code").click()
    expect(tab.page.get_by_label("Name on the leaderboards")).to_have_value(first["name"])

    provider.subject = "grace"
    assert sign_in_on(tab)["id"] != first["id"]


def test_a_wrong_state_or_a_refusal_signs_nobody_in(tab, provider, network, expected_failures):
    expected_failures.append("400")
    guest = tab.open("#/settings").session()
    for provider.tampering, told in [
        ({"state": "from-elsewhere"}, "did not start in this tab"),
        ({"code": "", "error": "access_denied"}, "Sign-in failed: access_denied"),
        ({"code": "stale"}, "refused: invalid_grant"),
    ]:
        tab.button("Sign in").click()
        expect(tab.page.locator("#notice")).to_contain_text(told)
    assert tab.session() == guest
    assert "/v1/accounts" not in [request.path for request in network.requests]


def test_a_refusal_without_cors_headers_ends_the_sign_in(tab, provider, network, expected_failures):
    expected_failures += ["ERR_FAILED", "CORS policy"]
    guest = tab.open("#/settings").session()
    gateway = network.answer
    refusal = Reply(401, {"content-type": "application/json"}, b'{"message": "Unauthorized"}')
    network.answer = lambda request: refusal if request.path == "/v1/accounts" else gateway(request)
    tab.button("Sign in").click()
    expect(tab.notice()).to_contain_text("refused the sign-in or cannot be reached")
    expect(tab.button("Sign in")).to_be_visible()
    assert tab.session() == guest
