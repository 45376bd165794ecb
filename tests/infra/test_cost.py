import math

import pytest

from infra.cost import dollars_a_day, worst_day_table
from infra.paths import ROOT
from infra.settings import StackSettings
from minesweeper.api.games.routes import MOVES, REVEAL
from minesweeper.api.routes import ROUTES
from minesweeper.api.scores.routes import LEADERBOARD
from tests.support.infra.templates import emitted_metrics

pytestmark = pytest.mark.xdist_group("templates")
MANUAL = (ROOT / "docs" / "aws.md").read_text()


def test_the_manual_states_the_worst_day_for_the_route_table_as_it_is():
    table = worst_day_table(StackSettings())
    assert table in MANUAL, f"docs/aws.md should have:\n{table}"


def test_the_bill_follows_the_throttles():
    # 20 a second are 1.728 million a day, at $1.90, 55 read units and 8 KB: $9.495 a million.
    assert dollars_a_day([LEADERBOARD], StackSettings()) == pytest.approx(16.41, abs=0.01)
    raised = StackSettings(route_throttles={LEADERBOARD.key: 500})
    assert dollars_a_day([LEADERBOARD], raised) == pytest.approx(25 * 16.41, abs=0.25)
    assert dollars_a_day(ROUTES, StackSettings(throttle=0)) == 0


def test_a_batch_of_moves_is_priced_with_every_write_that_it_may_waste():
    # 500 a second are 43.2 million a day, at 16 write units in place of 5.
    wasted = dollars_a_day([MOVES], StackSettings()) - dollars_a_day([REVEAL], StackSettings())
    assert wasted == pytest.approx(43.2 * 11 * 0.625)


def test_the_manuals_fixed_cost_counts_every_alarm_and_custom_metric(prod):
    alarms = prod.properties("CloudWatch::Alarm")
    watched = sum(sum("MetricStat" in m for m in a.get("Metrics", ())) or 1 for a in alarms)
    filters = prod.properties("Logs::MetricFilter")
    custom = len(emitted_metrics() | {f["MetricTransformations"][0]["MetricName"] for f in filters})
    dollars = math.ceil(3 + 0.40 + 0.10 * watched + 0.30 * custom)
    facts = (f"about ${dollars}:", f" {watched} alarm metrics", f" {custom} custom metrics")
    assert [fact for fact in facts if fact not in MANUAL] == []
