import json

import pytest

from benchmarks.spending.days import EVERYTHING, MOVES
from benchmarks.spending.site import DAY, HTTP, SOCKET
from minesweeper_functions.spending import guard as function
from tests.support.api.logs import captured_logs

OPERATIONS = [
    "get_metric_statistics",
    "get_item",
    "put_item",
    "get_stage",
    "update_stage",
    "publish",
]


def subjects(site):
    return [mail["Subject"].removeprefix("Minesweeper-prod ") for mail in site.aws.mails]


def failing(site, *operations):
    site.aws.fails = lambda operation, request: operation in operations


def until_midnight(site):
    site.run(DAY - site.aws.minute % DAY)


def test_it_reopens_at_midnight_and_mails_once_for_each_change(flooded):
    flooded.run(DAY - flooded.aws.minute % DAY - 1)
    assert flooded.closed
    flooded.run(1)
    assert flooded.open
    flooded.run(5)
    assert subjects(flooded) == ["is closed at its limit", "has reopened"]
    assert "of $25\n  " in flooded.aws.mails[0]["Message"]


@pytest.mark.parametrize("state", ["quiet", "flooded"])
def test_a_stage_that_is_as_it_should_be_is_not_written_to(request, state):
    site = request.getfixturevalue(state)
    site.run(1)
    assert {call[1] for call in site.aws.calls if call[0] == "apigatewayv2"} == {"get_stage"}


@pytest.mark.parametrize("keeps_variables", [True, False])
def test_a_deploy_while_closed_is_closed_again_and_its_rates_hold_from_midnight(
    flooded, keeps_variables
):
    flooded.deploy(keeps_variables=keeps_variables, route_throttles={MOVES: 7})
    assert not flooded.closed
    flooded.run(1)
    assert flooded.closed
    until_midnight(flooded)
    assert flooded.open
    assert flooded.aws.rate(SOCKET, "moves") == flooded.aws.rate(HTTP, MOVES) == 7
    assert subjects(flooded) == ["is closed at its limit", "has reopened"]


def test_a_deploy_that_drops_the_marker_and_leaves_the_throttles_is_still_reopened(flooded):
    flooded.run(DAY - flooded.aws.minute % DAY - 1)
    flooded.aws.stages[HTTP].pop("StageVariables")
    flooded.run(1)
    assert flooded.open


def test_a_raised_limit_reopens_even_a_stage_that_the_deploy_leaves_alone(quiet):
    fixed = {"route_throttles": dict.fromkeys(quiet.told.http.rates, 50), "throttle": 50}
    quiet.deploy(daily_limit=5, **fixed)
    quiet.run_until_closed(EVERYTHING)
    quiet.deploy(daily_limit=6, **fixed)
    quiet.run(5)
    assert quiet.closed
    quiet.deploy(daily_limit=100, **fixed)
    assert quiet.aws.rate(HTTP, MOVES) == 0
    quiet.run(1)
    assert quiet.open


def test_a_stage_deployed_with_a_throttle_of_zero_stays_closed_after_midnight(flooded):
    flooded.deploy(throttle=0)
    until_midnight(flooded)
    assert flooded.closed


def test_a_throttle_set_in_the_console_is_left_alone_while_open(quiet):
    quiet.aws.stages[HTTP]["RouteSettings"][MOVES] = {"ThrottlingRateLimit": 0.0}
    quiet.run(3)
    assert quiet.aws.rate(HTTP, MOVES) == 0


def test_a_deleted_routes_throttle_does_not_keep_the_stage_from_closing(quiet):
    left = quiet.aws.stages[HTTP]["RouteSettings"]
    left["GET /v1/gone"] = left[MOVES]
    quiet.guard.close_by_hand()
    assert quiet.closed
    assert "GET /v1/gone" not in quiet.aws.stages[HTTP]["RouteSettings"]


def test_metrics_that_go_missing_do_not_reopen_the_site(flooded):
    flooded.aws.missing = 1
    flooded.run(5)
    assert flooded.closed


@pytest.mark.parametrize("operation", ["get_metric_statistics", "get_item"])
def test_it_opens_nothing_and_closes_nothing_on_what_it_cannot_read(flooded, operation):
    failing(flooded, operation)
    flooded.deploy(read_throttle=3)
    until_midnight(flooded)
    flooded.run(2)
    assert flooded.closed
    failing(flooded)
    flooded.run(1)
    failing(flooded, operation)
    flooded.run(2)
    assert flooded.open
    assert flooded.status.errors


@pytest.mark.parametrize("operation", ["get_item", "put_item", "publish"])
def test_it_closes_though_its_table_or_the_mail_fails(quiet, operation):
    failing(quiet, operation)
    quiet.run(20, EVERYTHING)
    assert quiet.closed


def test_one_gateway_closes_though_the_other_cannot_and_no_mail_says_that_both_did(quiet):
    quiet.aws.fails = lambda operation, request: request.get("ApiId") == HTTP
    quiet.run(20, EVERYTHING)
    assert (quiet.aws.rate(SOCKET, "moves"), quiet.aws.rate(HTTP, MOVES)) == (0, 200)
    assert subjects(quiet) == []


@pytest.mark.parametrize("operation", OPERATIONS)
def test_the_first_run_after_a_failure_puts_everything_right(quiet, operation):
    failing(quiet, operation)
    quiet.run(20, EVERYTHING)
    assert quiet.status.errors
    failing(quiet)
    quiet.run(1)
    assert quiet.closed
    assert (subjects(quiet)[-1], quiet.status.errors) == ("is closed at its limit", [])


def test_only_a_whole_run_reports_the_metric_whose_absence_is_the_alarm(flooded, monkeypatch):
    monkeypatch.setattr(function, "_guard", lambda: flooded.guard)
    with captured_logs(monkeypatch) as log:
        function.handler({}, None)
        failing(flooded, "get_stage")
        with pytest.raises(ExceptionGroup):
            function.handler({}, None)
    assert json.loads(log.getvalue())["EstimatedCents"] == [
        round(100 * flooded.status.estimate.total)
    ]


def test_a_run_that_is_reading_its_metrics_does_not_undo_a_closing_by_hand(quiet):
    def close_meanwhile(operation, request):
        if operation == "get_metric_statistics":
            failing(quiet)
            quiet.guard.close_by_hand()

    quiet.aws.fails = close_meanwhile
    quiet.run(1)
    assert quiet.closed
    assert subjects(quiet) == ["was closed by hand"]
