import json

import pytest

from minesweeper.api.routes import ROUTES
from tests.support.infra.templates import text

pytestmark = pytest.mark.xdist_group("templates")


# These tests are of the HTTP API.
@pytest.fixture
def prod(prod):
    return prod.part(socket=False)


@pytest.fixture
def branded(branded):
    return branded.part(socket=False)


@pytest.fixture
def trial(trial):
    return trial.part(socket=False)


def routes(template):
    return {route["RouteKey"]: route for route in template.properties("ApiGatewayV2::Route")}


def cors(template):
    return template.only("ApiGatewayV2::Api")["CorsConfiguration"]


def test_the_gateway_has_the_route_table_and_nothing_else(prod):
    assert routes(prod).keys() == {route.key for route in ROUTES}


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_a_route_invokes_its_function(prod, route):
    integration = prod.integration_of(routes(prod)[route.key])["Properties"]
    function = f"<{prod.function_id(route.name)}.Arn>"
    assert text(integration["IntegrationUri"]) == function
    assert integration["PayloadFormatVersion"] == "2.0"
    [source] = [
        text(permission["SourceArn"])
        for permission in prod.properties("Lambda::Permission")
        if text(permission["FunctionName"]) == function
    ]
    path = route.path if route.own_function else ""
    assert source.endswith(f":<{prod.id_of('ApiGatewayV2::Api')}>/*/*{path}")


def test_signing_in_is_the_one_route_behind_the_jwt_authorizer(any_stage):
    guarded = {k: r for k, r in routes(any_stage).items() if r["AuthorizationType"] != "NONE"}
    assert list(guarded) == ["POST /v1/accounts"]
    authorizer = {"Ref": any_stage.id_of("ApiGatewayV2::Authorizer")}
    assert guarded["POST /v1/accounts"]["AuthorizerId"] == authorizer


def test_any_site_may_call_the_api_and_read_its_headers(prod):
    assert cors(prod) == {
        "AllowOrigins": ["*"],
        "AllowMethods": ["DELETE", "GET", "PATCH", "POST"],
        "AllowHeaders": ["Authorization", "Content-Type", "Idempotency-Key"],
        "ExposeHeaders": ["Location", "Retry-After"],
        "MaxAge": 86400,
    }


def test_a_list_of_origins_always_includes_the_stacks_own_site(trial):
    origins = [text(origin) for origin in cors(trial)["AllowOrigins"]]
    assert origins == [trial.outputs["WebUrl"], "http://localhost:5173"]


def test_every_route_is_named_so_that_no_earlier_throttle_outlives_its_setting(any_stage):
    any_stage = any_stage.part(socket=False)
    assert any_stage.only("ApiGatewayV2::Stage")["RouteSettings"].keys() == routes(any_stage).keys()


def test_a_throttle_has_a_burst_of_twice_its_rate(prod):
    stage = prod.only("ApiGatewayV2::Stage")
    assert stage["DefaultRouteSettings"] == {
        "ThrottlingRateLimit": 100,
        "ThrottlingBurstLimit": 200,
    }
    sign_up = stage["RouteSettings"]["POST /v1/players"]
    assert sign_up == {"ThrottlingRateLimit": 50, "ThrottlingBurstLimit": 100}


def test_throttles_follow_the_settings(branded):
    stage = branded.only("ApiGatewayV2::Stage")
    assert stage["DefaultRouteSettings"]["ThrottlingRateLimit"] == 200
    assert stage["RouteSettings"]["POST /v1/games"]["ThrottlingRateLimit"] == 30
    assert stage["RouteSettings"]["GET /v1/games/{id}/replay"]["ThrottlingRateLimit"] == 35
    assert stage["RouteSettings"].keys() <= routes(branded).keys()


def test_a_throttle_of_zero_also_closes_the_routes_that_have_their_own(trial):
    stage = trial.only("ApiGatewayV2::Stage")
    limits = [stage["DefaultRouteSettings"], *stage["RouteSettings"].values()]
    assert "POST /v1/games" in stage["RouteSettings"]
    assert limits == [{"ThrottlingRateLimit": 0, "ThrottlingBurstLimit": 0}] * len(limits)


def test_the_stage_is_made_after_the_routes_that_it_names(prod):
    stage = prod.resources[prod.id_of("ApiGatewayV2::Stage")]
    assert prod.of_type("ApiGatewayV2::Route").keys() <= set(stage["DependsOn"])


def test_the_access_log_holds_nothing_that_a_caller_wrote(prod):
    fields = json.loads(prod.only("ApiGatewayV2::Stage")["AccessLogSettings"]["Format"])
    assert {value.removeprefix("$context.") for value in fields.values()} == {
        "requestTime",
        "requestId",
        "identity.sourceIp",
        "routeKey",
        "status",
        "responseLatency",
        "error.responseType",
        "integration.integrationStatus",
    }


def test_a_custom_domain_is_mapped_to_the_stage_and_becomes_the_url(branded):
    domain = branded.id_of("ApiGatewayV2::DomainName")
    mapping = branded.only("ApiGatewayV2::ApiMapping")
    assert mapping["DomainName"] == {"Ref": domain}
    assert mapping["Stage"] == {"Ref": branded.id_of("ApiGatewayV2::Stage")}
    assert branded.outputs["ApiUrl"] == "https://api.example.com"
    assert branded.outputs["ApiDnsTarget"] == f"<{domain}.RegionalDomainName>"
