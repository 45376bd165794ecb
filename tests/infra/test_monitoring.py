import json
import re

import pytest

from infra.paths import ROOT
from minesweeper.api.streams.workers import WORKERS
from tests.support.infra.templates import emitted_metrics, text

pytestmark = pytest.mark.xdist_group("templates")


def alarms(template):
    found = template.properties("CloudWatch::Alarm")
    return {alarm["AlarmName"].removeprefix("Minesweeper-prod-"): alarm for alarm in found}


def watched(alarm):
    dimensions = {entry["Name"]: text(entry["Value"]) for entry in alarm.get("Dimensions", ())}
    return alarm["Namespace"], alarm["MetricName"], dimensions


def test_the_manual_explains_every_alarm_and_no_other(prod):
    section = (ROOT / "docs" / "aws.md").read_text().split("## Alarms")[1].split("\n## ")[0]
    first_cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert set(re.findall(r"`(.*?)`", " ".join(first_cells))) == alarms(prod).keys()


def test_the_gateways_alarms_use_the_http_apis_metric_names(prod):
    prod = prod.part(socket=False)
    api = {"ApiId": f"<{prod.id_of('ApiGatewayV2::Api')}>"}
    assert watched(alarms(prod)["server-errors"]) == ("AWS/ApiGateway", "5xx", api)
    assert watched(alarms(prod)["latency"]) == ("AWS/ApiGateway", "Latency", api)


@pytest.mark.parametrize("worker", [worker.name for worker in WORKERS])
def test_a_workers_lag_and_first_dead_letter_raise_alarms(prod, worker):
    function = {"FunctionName": f"<{prod.function_id(worker)}>"}
    assert watched(alarms(prod)[f"{worker}-lag"]) == ("AWS/Lambda", "IteratorAge", function)
    letters = alarms(prod)[f"{worker}-dead-letters"]
    queue = prod.outputs[f"{worker.title()}DeadLetters"].strip("<>")
    assert watched(letters)[2] == {"QueueName": f"<{queue}.QueueName>"}
    assert (letters["Threshold"], letters["DatapointsToAlarm"]) == (1, 1)
    assert letters["ComparisonOperator"] == "GreaterThanOrEqualToThreshold"


def test_gateway_throttles_are_counted_from_a_field_of_the_access_log(prod):
    prod = prod.part(socket=False)
    counter = prod.only("Logs::MetricFilter")
    field = re.fullmatch(r'\{ \$\.(\w+) = "429" \}', counter["FilterPattern"])[1]
    logged = json.loads(prod.only("ApiGatewayV2::Stage")["AccessLogSettings"]["Format"])
    assert logged[field] == "$context.status"
    [metric] = counter["MetricTransformations"]
    counted = (metric["MetricNamespace"], metric["MetricName"], {})
    assert watched(alarms(prod)["gateway-throttles"]) == counted


def test_lost_pushes_are_watched_under_the_name_that_the_worker_counts_them_by(prod):
    namespace, name, dimensions = watched(alarms(prod)["lost-pushes"])
    variables = prod.resources[prod.function_id("push")]["Properties"]["Environment"]["Variables"]
    assert (namespace, dimensions) == (
        "Minesweeper",
        {"service": variables["POWERTOOLS_SERVICE_NAME"]},
    )
    assert name in emitted_metrics()


def test_every_alarm_goes_to_a_topic_that_lets_cloudwatch_publish(prod):
    topic = {"Ref": prod.id_of("SNS::Topic")}
    assert all(alarm["AlarmActions"] == [topic] for alarm in alarms(prod).values())
    statements = prod.only("SNS::TopicPolicy")["PolicyDocument"]["Statement"]
    [allowed] = [statement for statement in statements if statement["Effect"] == "Allow"]
    assert allowed["Principal"] == {"Service": "cloudwatch.amazonaws.com"}


def test_alarms_are_mailed_only_when_an_address_is_given(prod, branded):
    assert not prod.of_type("SNS::Subscription")
    assert branded.only("SNS::Subscription")["Endpoint"] == "ops@example.com"


def test_an_hours_requests_raise_the_volume_alarm(prod, branded):
    alarm = alarms(prod)["request-volume"]
    assert watched(alarm)[:2] == ("AWS/ApiGateway", "Count")
    assert (alarm["Statistic"], alarm["Period"], alarm["EvaluationPeriods"]) == ("Sum", 3600, 1)
    assert alarm["Threshold"] == 50_000
    assert alarms(branded)["Minesweeper-live-request-volume"]["Threshold"] == 900_000


def test_a_budget_is_made_when_asked_for_and_mails_the_operator(prod, branded):
    assert not prod.of_type("Budgets::Budget")
    budget = branded.only("Budgets::Budget")
    assert budget["Budget"]["BudgetLimit"] == {"Amount": 40, "Unit": "USD"}
    assert budget["Budget"]["TimeUnit"] == "MONTHLY"
    told = [notice["Subscribers"] for notice in budget["NotificationsWithSubscribers"]]
    assert told == [[{"Address": "ops@example.com", "SubscriptionType": "EMAIL"}]] * 3


def test_every_log_is_kept_for_the_set_time(prod, branded):
    assert {group["RetentionInDays"] for group in prod.properties("Logs::LogGroup")} == {30}
    assert {group["RetentionInDays"] for group in branded.properties("Logs::LogGroup")} == {90}
    assert all(f["LoggingConfig"]["LogGroup"] for f in prod.properties("Lambda::Function"))


def test_the_dashboard_plots_the_metrics_that_the_handlers_emit(prod):
    body = json.loads(text(prod.only("CloudWatch::Dashboard")["DashboardBody"]))
    lines = [line for widget in body["widgets"] for line in widget["properties"].get("metrics", ())]
    ours = [line for line in lines if line[0] == "Minesweeper"]
    assert {tuple(line[2:4]) for line in ours} == {("service", "minesweeper-prod")}
    assert {line[1] for line in ours} == emitted_metrics()
