import boto3
import pytest
from moto import mock_aws

from minesweeper.service.spending.sign_ups import SignUps, SignUpsFull
from minesweeper.storage.dynamo.schema import create_table_request
from minesweeper.storage.spending.ledger import DAY_MS, LEDGER
from minesweeper_functions.spending import pre_sign_up


@pytest.fixture
def instance():
    """Makes one of the trigger's instances, which share a table."""
    with mock_aws():
        dynamodb = boto3.client("dynamodb")
        dynamodb.create_table(**create_table_request(LEDGER, "ledger"))

        def make(most, day=0):
            environment = {"LEDGER_TABLE": "ledger", "DAILY_SIGN_UPS": str(most)}
            return SignUps(environment, lambda *_: dynamodb, lambda: day * DAY_MS)

        yield make


def test_instances_share_one_count_which_starts_again_each_day(instance):
    instance(2).admit()
    instance(2).admit()
    with pytest.raises(SignUpsFull, match="play as a guest"):
        instance(2).admit()
    instance(2, day=1).admit()
    instance(3).admit()


def test_a_count_of_zero_refuses_everyone_but_the_operator(instance, monkeypatch):
    monkeypatch.setattr(pre_sign_up, "_sign_ups", lambda: instance(0))
    with pytest.raises(SignUpsFull):
        pre_sign_up.handler({"triggerSource": "PreSignUp_SignUp"}, None)
    event = {"triggerSource": "PreSignUp_AdminCreateUser", "response": {}}
    assert pre_sign_up.handler(event, None) == event
