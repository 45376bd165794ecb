from unittest.mock import Mock

import pytest

from benchmarks.spending.days import EVERYTHING
from benchmarks.spending.site import DAY
from minesweeper.service.spending.guard import Guard
from minesweeper_app import deployment


@pytest.fixture
def on_stage(admin, quiet, monkeypatch):
    """Runs a command on the simulated stage, which it finds by the stack's output."""
    outputs = [{"OutputKey": "GuardFunction", "OutputValue": "guard"}]

    def clients(service, config):
        if service not in ("cloudformation", "lambda"):
            return quiet.aws.clients(service, config)
        environment = {"Environment": {"Variables": {"GUARD": quiet.told.to_json()}}}
        return Mock(
            describe_stacks=lambda **_: {"Stacks": [{"Outputs": outputs}]},
            get_function_configuration=lambda **_: environment,
        )

    monkeypatch.setattr(deployment, "default_clients", clients)
    monkeypatch.setattr(deployment, "Guard", lambda *a, **k: Guard(*a, clock=quiet.aws.clock, **k))
    return lambda *words, **options: admin("--stage", "prod", *words, **options)


def test_spending_shows_the_estimate_and_changes_nothing(on_stage, flooded):
    flooded.aws.calls.clear()
    shown = on_stage("spending")
    assert f"${flooded.status.estimate.total:.2f} of $25\n" in shown
    assert "  Table writes: $" in shown
    assert shown.endswith("Closed at its limit, until midnight UTC.\n")
    assert all(operation.startswith("get_") for _, operation, _ in flooded.aws.calls)


def test_spending_does_not_call_a_stage_closed_that_a_deploy_has_opened(on_stage, flooded):
    flooded.deploy(read_throttle=3)
    assert "Still open, but due to be closed" in on_stage("spending")


def test_a_closing_by_hand_outlasts_deploys_and_midnight(on_stage, quiet):
    assert "Closed by hand" in on_stage("close")
    assert quiet.closed
    quiet.deploy(daily_limit=50)
    quiet.run(1)
    assert quiet.closed
    quiet.run(DAY - quiet.aws.minute % DAY + 1)
    assert quiet.closed
    assert on_stage("reopen").endswith("Open.\n")
    assert quiet.open
    assert len(quiet.aws.mails) == 2


def test_reopening_at_the_limit_asks_first_and_allows_only_so_much_more_today(on_stage, flooded):
    assert "Allow $10 more?" in on_stage("reopen", typed="n\n", exit_code=1)
    assert flooded.closed
    spent = flooded.status.estimate.total
    for _ in range(2):
        assert on_stage("reopen", "--extra", 3, "--yes").endswith("Open.\n")
    flooded.deploy(read_throttle=3)
    flooded.run(2)
    assert flooded.open
    assert spent + 3 <= flooded.status.limit < spent + 4
    flooded.run(8, EVERYTHING)
    assert flooded.closed
    flooded.run(DAY - flooded.aws.minute % DAY)
    assert flooded.status.limit == 25


def test_it_closes_and_reopens_while_the_metrics_are_down_and_says_so(on_stage, quiet):
    quiet.aws.fails = lambda operation, request: operation == "get_metric_statistics"
    assert "AccessDeniedException" in on_stage("close", exit_code=1)
    assert quiet.closed
    on_stage("reopen", exit_code=1)
    assert quiet.open


def test_a_local_server_has_no_limit(admin):
    assert "give --stage" in " ".join(admin("close", exit_code=2).replace("│", "").split())
