import pytest

from minesweeper.storage.dynamo.schema import EXPIRES, TABLES, create_table_request

pytestmark = pytest.mark.xdist_group("templates")
each_table = pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)


@each_table
def test_a_deployed_table_has_the_shape_of_the_local_one(prod, table):
    deployed = prod.resources[prod.table_id(table)]["Properties"]
    local = create_table_request(table, "any")
    most = {"MaxReadRequestUnits": 4000, "MaxWriteRequestUnits": 1000}
    assert deployed["OnDemandThroughput"] == most
    for index in local.get("GlobalSecondaryIndexes", ()):
        index["OnDemandThroughput"] = most
    for name in ("KeySchema", "AttributeDefinitions", "GlobalSecondaryIndexes", "BillingMode"):
        assert deployed.get(name) == local.get(name)
    assert deployed.get("StreamSpecification", {}).get("StreamViewType") == table.stream


@each_table
def test_a_table_is_on_demand_expires_items_and_can_be_restored(any_stage, table):
    deployed = any_stage.resources[any_stage.table_id(table)]["Properties"]
    assert deployed["BillingMode"] == "PAY_PER_REQUEST"
    assert deployed["TimeToLiveSpecification"] == {"AttributeName": EXPIRES, "Enabled": True}
    assert deployed["PointInTimeRecoverySpecification"] == {"PointInTimeRecoveryEnabled": True}


def test_data_outlives_the_stack(prod):
    kept = [r for r in prod.resources.values() if r.get("DeletionPolicy") == "Retain"]
    assert sorted(resource["Type"] for resource in kept) == [
        "AWS::Cognito::UserPool",
        *["AWS::DynamoDB::Table"] * len(TABLES),
        "AWS::SecretsManager::Secret",
    ]
    assert {resource["UpdateReplacePolicy"] for resource in kept} == {"Retain"}
    assert all(
        prod.resources[prod.table_id(table)]["Properties"]["DeletionProtectionEnabled"]
        for table in TABLES
    )
    assert prod.only("Cognito::UserPool")["DeletionProtection"] == "ACTIVE"


def test_a_disposable_stage_leaves_nothing_behind(trial):
    assert {r.get("DeletionPolicy", "Delete") for r in trial.resources.values()} == {"Delete"}
    assert not any(t.get("DeletionProtectionEnabled") for t in trial.properties("DynamoDB::Table"))


@each_table
def test_a_restored_table_is_a_new_resource_that_can_be_imported(prod, branded, table):
    restored = branded.resources[branded.table_id(table)]
    assert branded.table_id(table) != prod.table_id(table)
    assert restored["Properties"]["TableName"] == f"Minesweeper-live-{table.name}-20270103T120000"
    assert restored["DeletionPolicy"] == "Retain"


def test_the_signing_key_is_generated_by_aws_and_long_enough(prod):
    secret = prod.only("SecretsManager::Secret")
    assert secret["GenerateSecretString"]["PasswordLength"] >= 64
    assert "SecretString" not in secret
