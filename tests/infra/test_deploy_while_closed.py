import pytest

from benchmarks.spending.days import MOVES
from benchmarks.spending.site import HTTP, SOCKET, Site
from infra.api.throttles import http_throttles, socket_throttles
from infra.settings import StackSettings
from tests.infra.test_table_check import CLI, aws

pytestmark = pytest.mark.xdist_group("templates")
NEW_RATES = {"route_throttles": {MOVES: 7}}


@pytest.fixture
def deploy(tmp_path, monkeypatch):
    """Synthesizes both gateways' stages against a simulated site, and gives it their properties."""
    # Imported late, as they start Node.
    from aws_cdk import App, Stack
    from constructs import Construct

    from infra import deployed
    from infra.api.stage import add_stage

    def synthesize(site):
        client, read = aws(), deployed.read_deployed
        outputs = {"GuardFunction": "guard", "SocketUrl": f"wss://{SOCKET}.execute-api.test/v1"}
        client.describe_stacks.return_value["Stacks"][0]["Outputs"] = [
            {"OutputKey": key, "OutputValue": value} for key, value in outputs.items()
        ]
        client.get_stage = site.aws.clients("apigatewayv2", None).get_stage
        monkeypatch.setattr(deployed, "read_deployed", lambda *it: read(*it, lambda **_: client))
        app, settings = App(outdir=str(tmp_path)), StackSettings(**NEW_RATES)
        stack = Stack(app, settings.stack_name)
        for stage in (http_throttles(HTTP, settings), socket_throttles(SOCKET, "v1", settings)):
            add_stage(Construct(stack, stage.api_id), stage)
        deployed.synth_checked(app, stack, settings, CLI)
        return app.synth().get_stack_by_name(stack.stack_name).template["Resources"].values()

    def run(site, meanwhile=lambda: None):
        stages = synthesize(site)
        meanwhile()
        site.deploy(**NEW_RATES)
        site.aws.stages = {it["Properties"].pop("ApiId"): it["Properties"] for it in stages}

    return run


@pytest.fixture
def site():
    site = Site(seed=0)
    site.run(1)
    return site


def test_a_deploy_of_new_throttles_does_not_open_a_closed_site_for_a_moment(site, deploy):
    site.guard.close_by_hand()
    deploy(site)
    assert site.closed
    site.guard.reopen_by_hand(1)
    assert site.open
    assert site.aws.rate(HTTP, MOVES) == 7


def test_a_site_that_was_reopened_since_the_synth_does_not_stay_closed(site, deploy):
    site.guard.close_by_hand()
    deploy(site, meanwhile=lambda: site.guard.reopen_by_hand(1))
    site.run(1)
    assert site.open


def test_an_open_site_stays_open(site, deploy):
    deploy(site)
    assert site.open
