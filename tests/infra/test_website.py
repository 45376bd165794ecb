import pytest

from infra.web.bundle import bundle
from minesweeper.api.routes import ROUTES
from minesweeper.api.streams.workers import WORKERS
from minesweeper_app.web_headers import SECURITY_HEADERS, content_security_policy
from tests.support.infra.templates import text

pytestmark = pytest.mark.xdist_group("templates")


def distribution(template):
    return template.only("CloudFront::Distribution")["DistributionConfig"]


def headers(template):
    policy = distribution(template)["DefaultCacheBehavior"]["ResponseHeadersPolicyId"]["Ref"]
    return template.resources[policy]["Properties"]["ResponseHeadersPolicyConfig"]


def policy_of(template):
    security = headers(template)["SecurityHeadersConfig"]
    return text(security["ContentSecurityPolicy"]["ContentSecurityPolicy"])


def test_the_bucket_is_private_and_the_site_is_https_only(prod):
    assert all(prod.only("S3::Bucket")["PublicAccessBlockConfiguration"].values())
    site = distribution(prod)
    [origin] = site["Origins"]
    assert prod.id_of("CloudFront::OriginAccessControl") in text(origin["OriginAccessControlId"])
    assert site["DefaultCacheBehavior"]["ViewerProtocolPolicy"] == "redirect-to-https"
    assert site["DefaultRootObject"] == "index.html"


def test_cloudfront_sends_the_local_servers_headers_and_hsts(prod):
    security = headers(prod)["SecurityHeadersConfig"]
    sent = {item["Header"]: item["Value"] for item in headers(prod)["CustomHeadersConfig"]["Items"]}
    sent["Referrer-Policy"] = security["ReferrerPolicy"]["ReferrerPolicy"]
    sent["X-Frame-Options"] = security["FrameOptions"]["FrameOption"]
    sent["X-Content-Type-Options"] = security["ContentTypeOptions"] and "nosniff"
    assert sent == SECURITY_HEADERS
    assert security["StrictTransportSecurity"]["AccessControlMaxAgeSec"] == 365 * 86400


def test_the_page_may_call_only_its_api_and_cognito(prod):
    login = text(prod.only("Cognito::UserPoolDomain")["Domain"])
    assert policy_of(prod) == content_security_policy(
        [
            prod.outputs["ApiUrl"],
            prod.outputs["SocketUrl"].removesuffix("/v1"),
            "https://cognito-idp.<AWS::Region>.<AWS::URLSuffix>",
            f"https://{login}.auth.<AWS::Region>.amazoncognito.com",
        ]
    )


def test_the_page_may_call_an_operators_issuer(trial):
    assert policy_of(trial) == content_security_policy(
        [
            "https://*.execute-api.<AWS::Region>.<AWS::URLSuffix>",
            trial.outputs["SocketUrl"].removesuffix("/v1"),
            "https://id.example.com",
            "https://tokens.example.com",
        ]
    )


def test_custom_domains_reach_the_site_and_its_policy(branded):
    assert distribution(branded)["Aliases"] == ["example.com"]
    assert branded.outputs["WebUrl"] == "https://example.com"
    assert "connect-src 'self' https://api.example.com " in policy_of(branded)


def test_a_release_carries_the_bundled_web_client_and_the_apis_url(any_stage, tmp_path):
    resources = any_stage.resources
    [release] = [r["Properties"] for r in resources.values() if r["Type"] == "Custom::WebRelease"]
    assert text(release["ApiUrl"]) == any_stage.outputs["ApiUrl"]
    publisher = resources[release["ServiceToken"]["Fn::GetAtt"][0]]["Properties"]
    page = any_stage.asset(publisher["Code"]) / "site" / "index.html"
    bundle(tmp_path)
    assert page.read_bytes() == (tmp_path / "index.html").read_bytes()


def test_the_web_client_is_published_only_after_the_api_that_it_calls(prod):
    [release] = [r for r in prod.resources.values() if r["Type"] == "Custom::WebRelease"]
    first = {prod.function_id(handler.name) for handler in (*ROUTES, *WORKERS)}
    first |= {name for name, r in prod.resources.items() if "::ApiGatewayV2::" in r["Type"]}
    first |= {*prod.of_type("Lambda::Permission"), *prod.of_type("Lambda::EventSourceMapping")}
    first -= {name for name in first if name.startswith("Spending")}
    assert first <= set(release["DependsOn"])
