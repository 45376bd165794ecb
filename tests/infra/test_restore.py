"""What the emulator's restore never does. tests/acceptance runs the whole procedure."""

from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from botocore.exceptions import ClientError

from infra import restore
from infra.settings import StackSettings
from infra.storage.restore_tags import read_restore
from minesweeper.service.errors import Refusal
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS, SCORES, Attribute, Table

MOMENT = datetime(2027, 1, 3, 12, tzinfo=UTC)
LATER = Table("later", Attribute("pk"))
TABLES = (GAMES, PLAYERS, SCORES, LATER)


def refusal(code):
    return ClientError({"Error": {"Code": code}}, "UpdateContinuousBackups")


@pytest.fixture
def dynamodb(monkeypatch):
    monkeypatch.setattr(restore, "TABLES", TABLES)
    monkeypatch.setitem(restore._WAIT, "Delay", 0)
    monkeypatch.setattr(restore, "_carry_over", Mock())
    client = Mock()
    tags = []
    client.tag_resource.side_effect = lambda **call: tags.extend(call["Tags"])
    client.get_paginator.return_value.paginate.return_value = [{"Tags": tags}]
    client.describe_table.return_value = {
        "Table": {"CreationDateTime": MOMENT - timedelta(1), "TableArn": "arn"}
    }
    client.describe_time_to_live.return_value = {
        "TimeToLiveDescription": {"TimeToLiveStatus": "DISABLED"}
    }
    return client


def run(dynamodb, deployed=TABLES, name="{}"):
    """The names of the tables that were restored."""
    outputs = [
        {"OutputKey": table.output, "OutputValue": name.format(table.name)} for table in deployed
    ]
    cloudformation = Mock(**{"describe_stacks.return_value": {"Stacks": [{"Outputs": outputs}]}})
    restore.restore(StackSettings(restored="20270103T120000"), MOMENT, cloudformation, dynamodb)
    calls = dynamodb.restore_table_to_point_in_time.call_args_list
    return [call.kwargs["SourceTableName"] for call in calls]


def test_a_restored_table_is_tagged_with_its_stage(dynamodb):
    run(dynamodb)
    tags = [call.kwargs["Tags"] for call in dynamodb.tag_resource.call_args_list]
    assert tags[:-1] == [[{"Key": "minesweeper:stage", "Value": "prod"}]] * len(TABLES)


@pytest.mark.parametrize("inherits", [False, True])
def test_a_restored_table_and_its_index_get_their_sources_maximums(dynamodb, inherits):
    most = {"OnDemandThroughput": {"MaxReadRequestUnits": 4000, "MaxWriteRequestUnits": 1000}}
    plain = dynamodb.describe_table.return_value["Table"]

    def describe(**request):
        own = most if inherits or request["TableName"] == "games" else {}
        indexes = [{"IndexName": "by-player", **own}]
        return {"Table": {**plain, **own, "GlobalSecondaryIndexes": indexes}}

    dynamodb.describe_table.side_effect = describe
    run(dynamodb)
    calls = [call.kwargs for call in dynamodb.update_table.call_args_list]
    name = {"TableName": "Minesweeper-prod-games-20270103T120000"}
    on_index = {"GlobalSecondaryIndexUpdates": [{"Update": {"IndexName": "by-player", **most}}]}
    expected = [] if inherits else [name | most | on_index]
    assert [call for call in calls if "OnDemandThroughput" in call] == expected


def test_backups_are_asked_for_again_until_the_table_takes_them(dynamodb):
    early = refusal("ContinuousBackupsUnavailableException")
    dynamodb.update_continuous_backups.side_effect = [early, early, {}, {}, {}, {}]
    assert run(dynamodb) == ["games", "players", "scores", "later"]
    assert dynamodb.update_continuous_backups.call_count == 6


@pytest.mark.parametrize(
    ("code", "attempts"), [("ContinuousBackupsUnavailableException", 60), ("AccessDenied", 1)]
)
def test_a_lasting_refusal_is_reported(dynamodb, code, attempts):
    dynamodb.update_continuous_backups.side_effect = refusal(code)
    with pytest.raises(ClientError, match=code):
        run(dynamodb)
    assert dynamodb.update_continuous_backups.call_count == attempts


@pytest.mark.parametrize("deployed", [TABLES, TABLES[:3]])
def test_a_table_that_an_upgrade_added_after_the_moment_is_left_out(dynamodb, deployed, capsys):
    dynamodb.describe_table.return_value["Table"]["CreationDateTime"] = MOMENT + timedelta(1)
    assert run(dynamodb, deployed) == ["games", "players", "scores"]
    assert "The later table did not exist then" in capsys.readouterr().out


def test_erasures_are_carried_over_before_the_switch_and_once_more_after_it(dynamodb, monkeypatch):
    monkeypatch.setattr(restore, "system_clock", lambda: 1234)
    switched = "Minesweeper-prod-{}-20270103T120000"
    restored = run(dynamodb)
    for _ in range(2):
        assert run(dynamodb, name=switched) == restored
    passes = [call.args for call in restore._carry_over.call_args_list]
    assert passes == [("players", switched.format("players"), None, it) for it in (None, 1234)]


def test_a_restore_is_not_marked_ready_until_they_have_been(dynamodb):
    restore._carry_over.side_effect = Refusal("too many are missing")
    with pytest.raises(Refusal):
        run(dynamodb)
    assert read_restore(dynamodb, "any") is None


def test_the_tables_of_a_restore_that_has_been_replaced_are_not_used_again(dynamodb):
    run(dynamodb)
    with pytest.raises(Refusal, match="left from an earlier restore"):
        run(dynamodb, name="Minesweeper-prod-{}-20270109T000000")
