import pytest

from tests.support.infra.templates import text

pytestmark = pytest.mark.xdist_group("templates")


def trusted(template):
    jwt = template.only("ApiGatewayV2::Authorizer")["JwtConfiguration"]
    [audience] = jwt["Audience"]
    return text(jwt["Issuer"]), text(audience)


def test_the_authorizer_trusts_the_pool_and_its_one_client(prod):
    pool, client = prod.id_of("Cognito::UserPool"), prod.id_of("Cognito::UserPoolClient")
    assert trusted(prod) == (f"https://<{pool}.ProviderName>", f"<{client}>")


def test_clients_are_told_of_the_provider_that_the_authorizer_trusts(any_stage):
    told = any_stage.function("config")["Environment"]["Variables"]
    assert (text(told["SIGN_IN_ISSUER"]), text(told["SIGN_IN_CLIENT_ID"])) == trusted(any_stage)


def test_the_client_is_public_and_uses_the_code_flow(prod):
    client = prod.only("Cognito::UserPoolClient")
    assert not client.get("GenerateSecret")
    assert (client["AllowedOAuthFlows"], client["AllowedOAuthScopes"]) == (["code"], ["openid"])
    assert [text(url) for url in client["CallbackURLs"]] == [prod.outputs["WebUrl"] + "/"]


def test_people_sign_themselves_up_on_managed_login(prod):
    pool = prod.only("Cognito::UserPool")
    assert not pool["AdminCreateUserConfig"]["AllowAdminCreateUserOnly"]
    assert (pool["UserPoolTier"], pool["AutoVerifiedAttributes"]) == ("ESSENTIALS", ["email"])
    assert prod.only("Cognito::UserPoolDomain")["ManagedLoginVersion"] == 2
    client = {"Ref": prod.id_of("Cognito::UserPoolClient")}
    assert prod.only("Cognito::ManagedLoginBranding")["ClientId"] == client


def test_sign_in_returns_to_either_name_of_the_site_or_to_an_app(branded):
    assert [text(url) for url in branded.only("Cognito::UserPoolClient")["CallbackURLs"]] == [
        "https://example.com/",
        f"https://{branded.outputs['WebDnsTarget']}/",
        "sweeper://signed-in",
    ]


def test_an_operators_issuer_takes_the_place_of_cognito(trial):
    assert trusted(trial) == ("https://id.example.com/realms/games", "sweeper")
    assert not [r for r in trial.resources.values() if r["Type"].startswith("AWS::Cognito")]


def test_with_an_operators_issuer_no_function_knows_of_a_user_pool(prod, trial):
    for name in ("sign_in", "sweep"):
        told = prod.function(name)["Environment"]["Variables"]
        assert text(told["USER_POOL_ID"]) == prod.outputs["UserPoolId"]
    assert "USER_POOL_ID" not in trial.path.read_text()
    assert "cognito-idp:" not in trial.path.read_text()
