import copy
import json
from unittest.mock import Mock

import pytest
from botocore.exceptions import ClientError, EndpointConnectionError

from infra.settings import StackSettings
from infra.storage.table_check import TablesWouldChange, check_tables, tables_in
from tests.infra.test_nothing_is_replaced import RELEASED

pytestmark = pytest.mark.xdist_group("templates")
LABEL, EARLIER = "20270103T120000", "20270101T000000"
CLI = {"CDK_DEFAULT_ACCOUNT": "111122223333", "CDK_DEFAULT_REGION": "eu-west-1"}


@pytest.fixture(scope="module")
def check():
    # Imported late, as it starts Node.
    from infra import deployed

    return deployed


def players_table(label):
    return f"Minesweeper-live-players-{label}" if label else "generated"


def released(label=None):
    """The template of release 1.1, whose restores left nothing but ids and names to go by."""
    resources = copy.deepcopy(RELEASED)
    for name in [it for it in resources if it.startswith("Tables") and label]:
        table = resources[name + label] = resources.pop(name)
        table["Properties"]["TableName"] = f"Minesweeper-live-{name[6:-8].lower()}-{label}"
    return {"Resources": resources}


def aws(label=None, restore_of=None):
    """A stage that runs on `label`, and perhaps a finished restore of some players table."""
    client = Mock()
    # It is its own session.
    client.client.return_value = client
    client.get_caller_identity.return_value = {"Account": CLI["CDK_DEFAULT_ACCOUNT"]}
    outputs = [{"OutputKey": "PlayersTable", "OutputValue": players_table(label)}]
    client.describe_stacks.return_value = {"Stacks": [{"Outputs": outputs}]}
    client.get_template.return_value = {"TemplateBody": released(label)}
    client.describe_table.return_value = {"Table": {"TableArn": "arn"}}
    tags = {"minesweeper:replaces": restore_of, "minesweeper:carried-until": "1"}
    pages = [{"Tags": [{"Key": k, "Value": v} for k, v in tags.items() if restore_of]}]
    client.get_paginator.return_value.paginate.return_value = pages
    return client


def deploy(check, client, template=None, **given):
    settings = StackSettings(stage="live", **given)
    deployed = check.read_deployed(settings, CLI, lambda **_: client)
    check_tables(settings, deployed.tables, tables_in(template or released(settings.restored)))


def test_an_upgrade_a_new_restore_and_a_restored_stages_teardown_go_ahead(check, prod, branded):
    deploy(check, aws(), {"Resources": prod.resources})
    restored = {"Resources": branded.resources}
    assert len(tables_in(restored)) == 4
    deploy(check, aws(restore_of="generated"), restored, restored=LABEL)
    deploy(check, aws(EARLIER, restore_of=players_table(EARLIER)), restored, restored=LABEL)
    deploy(check, aws(LABEL), restored=LABEL, disposable=True)


def test_a_first_deploy_goes_ahead(check):
    client = aws(LABEL)
    error = {"Code": "ValidationError", "Message": "Stack with id Minesweeper-live does not exist"}
    client.describe_stacks.side_effect = ClientError({"Error": error}, "DescribeStacks")
    deploy(check, client)


@pytest.mark.parametrize(
    ("stage", "given", "message"),
    [
        ((LABEL,), {}, f'swap for empty ones. Set "restored": "{LABEL}" in stages.live'),
        ((), {"restored": LABEL}, 'not a finished restore .* Remove "restored" from stages.live'),
        ((LABEL, "generated"), {"restored": EARLIER}, f'not a finished .* "restored": "{LABEL}"'),
        ((None, "generated"), {"restored": LABEL, "disposable": True}, "switch to the restore"),
    ],
    ids=["left out", "unfinished", "an older restore", "not importable"],
)
def test_any_other_change_of_restored_is_stopped(check, stage, given, message):
    with pytest.raises(TablesWouldChange, match=message):
        deploy(check, aws(*stage), **given)


def test_a_mistyped_label_is_stopped(check):
    client, error = aws(), {"Code": "ResourceNotFoundException"}
    client.describe_table.side_effect = ClientError({"Error": error}, "DescribeTable")
    with pytest.raises(TablesWouldChange, match="not a finished restore"):
        deploy(check, client, restored=LABEL)


@pytest.mark.parametrize("change", ["logical id", "KeySchema", "TableName"])
def test_an_edit_of_the_code_that_replaces_a_table_is_stopped(check, change):
    template = released()
    resources, name = template["Resources"], min(tables_in(template))
    if change == "logical id":
        resources["TablesRenamed"] = resources.pop(name)
    else:
        resources[name]["Properties"][change] = "other"
    with pytest.raises(TablesWouldChange, match=f"would replace {name} of stage live"):
        deploy(check, aws(), template)


def test_a_stack_that_cannot_be_read_is_not_taken_for_a_new_one(check):
    offline, elsewhere, denied = aws(), aws(), aws()
    offline.get_caller_identity.side_effect = EndpointConnectionError(endpoint_url="sts")
    elsewhere.get_caller_identity.return_value = {"Account": "999999999999"}
    denied.describe_stacks.side_effect = ClientError({"Error": {"Code": "AccessDenied"}}, "Any")
    for client, cause in [(offline, "connect"), (elsewhere, "AWS_PROFILE"), (denied, "Denied")]:
        with pytest.raises(check.Unchecked, match=cause):
            deploy(check, client)


def test_a_synth_without_credentials_works_but_its_template_cannot_be_deployed(prod):
    [assertion] = json.loads(prod.path.read_text())["Rules"]["TablesWereChecked"]["Assertions"]
    assert assertion["Assert"] == {"Fn::Equals": [{"Ref": "AWS::AccountId"}, "unchecked"]}
    assert "without AWS credentials" in assertion["AssertDescription"]
