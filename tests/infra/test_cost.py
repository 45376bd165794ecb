import math

import pytest

from infra.cost import FIXED_DOLLARS_A_DAY, dollars_a_second, worst_day, worst_day_table
from infra.paths import ROOT
from infra.settings import StackSettings
from minesweeper.service.spending.estimate import charges
from tests.support.infra.templates import emitted_metrics

pytestmark = pytest.mark.xdist_group("templates")
MANUAL = (ROOT / "docs" / "aws.md").read_text()


def test_the_manual_states_the_worst_day_for_the_route_table_as_it_is():
    table = worst_day_table(StackSettings())
    assert table in MANUAL, f"docs/aws.md should have:\n{table}"


def test_the_worst_day_costs_at_most_50_dollars_by_default():
    assert sum(worst_day(StackSettings()).values()) <= 50


def test_the_worst_day_follows_the_settings():
    def more_than_by_default(**given):
        return sum(worst_day(StackSettings(**given)).values()) - sum(usual.values())

    usual = worst_day(StackSettings())
    assert more_than_by_default(daily_sign_ups=1100) == pytest.approx(15)
    # 1,000 more units on eight tables and indexes, for 302 seconds.
    assert more_than_by_default(table_write_units=2000) == pytest.approx(1.51)
    assert more_than_by_default(route_throttles={"GET /v1/games/{id}/replay": 100}) > 10
    assert dollars_a_second(StackSettings(throttle=0)) == {}


def test_a_second_of_any_function_has_the_price_of_a_gigabyte(prod):
    assert {function["MemorySize"] for function in prod.properties("Lambda::Function")} == {1024}


def test_the_manuals_fixed_cost_counts_every_alarm_and_custom_metric(prod):
    alarms = prod.properties("CloudWatch::Alarm")
    watched = sum(sum("MetricStat" in m for m in a.get("Metrics", ())) or 1 for a in alarms)
    filters = prod.properties("Logs::MetricFilter")
    custom = len(emitted_metrics() | {f["MetricTransformations"][0]["MetricName"] for f in filters})
    reads = len(list(charges(prod.guard_settings())))
    # The guard runs 43,200 times, for two seconds.
    dollars = math.ceil(3 + 0.40 + 0.10 * watched + 0.30 * custom + 0.432 * reads + 1.20)
    facts = (f"about ${dollars} at", f" {watched} alarm metrics", f" {custom} custom metrics")
    assert [fact for fact in (*facts, f" {reads} metrics each") if fact not in MANUAL] == []
    assert dollars <= 30 * FIXED_DOLLARS_A_DAY
