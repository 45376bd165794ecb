import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from infra.settings import StackSettings
from minesweeper.api.matches.routes import LIST_MATCHES
from minesweeper.api.routes import ROUTES, SOCKET_ROUTES
from tests.support.infra.templates import text

pytestmark = pytest.mark.xdist_group("templates")
# Names that AWS wants unique in an account, by type of resource.
NAMES = {
    "CloudWatch::Alarm": lambda p: p["AlarmName"],
    "CloudWatch::Dashboard": lambda p: p["DashboardName"],
    "CloudFront::OriginAccessControl": lambda p: p["OriginAccessControlConfig"]["Name"],
    "CloudFront::ResponseHeadersPolicy": lambda p: p["ResponseHeadersPolicyConfig"]["Name"],
    "Lambda::LayerVersion": lambda p: p["LayerName"],
    "Logs::MetricFilter": lambda p: p["MetricTransformations"][0]["MetricNamespace"],
}


def test_cdk_nag_finds_nothing_that_is_not_excused(any_stage):
    assert any_stage.findings() == []


def test_cdk_nag_stops_a_resource_that_breaks_its_rules(synthesize, monkeypatch):
    from aws_cdk import Stack, aws_sqs

    def one_queue(app, settings):
        aws_sqs.Queue(Stack(app), "InTheClear")

    monkeypatch.setattr("infra.app.MinesweeperStack", one_queue)
    with pytest.raises(RuntimeError, match="AwsSolutions-SQS4"):
        synthesize({})


def test_cfn_lint_finds_nothing_not_even_a_circular_dependency(prod, branded, trial):
    # W3005: CDK writes DependsOn also where a reference already implies it.
    command = [Path(sys.executable).with_name("cfn-lint"), "--ignore-checks", "W3005", "--template"]
    paths = [stage.path for stage in (prod, branded, trial)]
    done = subprocess.run([*command, *paths], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_stack_leaves_room_within_cloudformations_limits(any_stage):
    assert len(any_stage.resources) < 500 * 0.9
    assert any_stage.path.stat().st_size < 1_000_000 * 0.8
    assert len(any_stage.outputs) < 200 * 0.9


def test_the_default_stack_has_at_most_295_resources(prod):
    assert len(prod.resources) <= 295


def test_a_new_route_costs_one_resource_and_two_on_the_socket(prod, monkeypatch, tmp_path):
    from aws_cdk import App, CfnResource

    from infra.stack import MinesweeperStack

    new = replace(LIST_MATCHES, key="GET /v1/new", message="new")
    monkeypatch.setattr("infra.api.http.ROUTES", (*ROUTES, new))
    monkeypatch.setitem(SOCKET_ROUTES, "new", new)
    # Counted without a synth, which would only add time.
    app = App(outdir=str(tmp_path), context={"aws:cdk:disable-asset-staging": True})
    parts = MinesweeperStack(app, StackSettings()).node.find_all()
    added = Counter(part.cfn_resource_type for part in parts if isinstance(part, CfnResource))
    added -= Counter(resource["Type"] for resource in prod.resources.values())
    assert added == {"AWS::ApiGatewayV2::Route": 2, "AWS::ApiGatewayV2::RouteResponse": 1}


def test_two_stages_can_share_an_account(prod, trial):
    assert prod.path.name == "Minesweeper-prod.template.json"
    assert trial.path.name == "Minesweeper-trial.template.json"
    for kind, name_of in NAMES.items():
        ours, theirs = ({text(name_of(p)) for p in t.properties(kind)} for t in (prod, trial))
        assert ours
        assert ours.isdisjoint(theirs)
    generated = {"BucketName", "FunctionName", "LogGroupName", "QueueName", "RoleName", "TableName"}
    assert not [
        name
        for name, resource in prod.resources.items()
        for key in generated
        if isinstance(resource.get("Properties", {}).get(key), str)
    ]


def test_the_outputs_give_the_urls_and_what_admin_needs(any_stage):
    needed = {"ApiUrl", "WebUrl", "GamesTable", "PlayersTable", "ScoresTable", "SigningSecret"}
    assert needed <= any_stage.outputs.keys()


def test_the_user_pool_is_an_output_where_there_is_one(prod, trial):
    assert prod.outputs["UserPoolId"] == f"<{prod.id_of('Cognito::UserPool')}>"
    assert "UserPoolId" not in trial.outputs


def test_every_staged_file_is_readable_by_lambda_under_a_strict_umask(prod):
    assets = list(prod.assembly.glob("asset.*"))
    assert len(assets) > len(prod.of_type("Lambda::Function"))
    assert prod.path.stat().st_mode & 0o007 == 0, "the synth should have run under umask 027"
    staged = [path for asset in assets for path in (asset, *asset.rglob("*"))]
    modes = {(path.is_dir(), path.stat().st_mode & 0o777) for path in staged}
    assert modes == {(True, 0o755), (False, 0o644)}


def test_a_function_never_has_the_hash_of_an_upload_that_may_be_unreadable(prod):
    from aws_cdk import App, Stack

    from infra.functions.handlers import code_of

    unsalted = code_of("games.moves").bind(Stack(App())).s3_location.object_key
    assert unsalted.endswith(".zip")
    assert prod.function("moves")["Code"]["S3Key"] != unsalted
