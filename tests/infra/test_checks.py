import subprocess
import sys
from pathlib import Path

import pytest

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


def test_cdk_nag_stops_a_resource_that_breaks_its_rules(synthesize):
    from aws_cdk import aws_sqs

    with pytest.raises(RuntimeError, match="AwsSolutions-SQS4"):
        synthesize({}, lambda stack: aws_sqs.Queue(stack, "InTheClear"))


def test_cfn_lint_finds_nothing_not_even_a_circular_dependency(prod, branded, trial):
    # W3005: CDK writes DependsOn also where a reference already implies it.
    command = [Path(sys.executable).with_name("cfn-lint"), "--ignore-checks", "W3005", "--template"]
    done = subprocess.run(
        [*command, prod.path, branded.path, trial.path], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_stack_is_well_within_cloudformations_limits(any_stage):
    assert len(any_stage.resources) < 500 / 2
    assert any_stage.path.stat().st_size < 1_000_000 / 2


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
