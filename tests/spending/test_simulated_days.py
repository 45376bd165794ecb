"""The days that `make bench ARGS=spending` reports."""

import pytest

from benchmarks.spending import days
from benchmarks.spending.site import FIRST_DAY, SOCKET, Load, Site
from infra.api.throttles import rate_of
from infra.cost import worst_day
from infra.settings import StackSettings
from minesweeper.api.routes import ALL_ROUTES

WORST = sum(worst_day(StackSettings()).values())


def test_a_day_of_10000_expert_games_is_neither_closed_nor_throttled_at_its_peak():
    site = days.expert_games(seed=1)
    assert (site.closed_minutes, site.throttled, site.aws.mails) == (0, 0, [])
    assert 5 < site.bills[FIRST_DAY] < 10


@pytest.mark.parametrize("name", days.FLOODS)
def test_a_flood_closes_the_site_close_to_its_limit(name):
    # A low limit with the usual throttles, as some floods take a day to spend $25.
    usual = {route.key: rate_of(route, StackSettings()) for route in ALL_ROUTES}
    site = Site(seed=2, daily_limit=2, route_throttles=usual)
    site.run_until_closed(days.FLOODS[name])
    site.run(10, days.FLOODS[name])
    assert site.closed
    assert 2 * 0.9 < site.bills[FIRST_DAY] <= site.status.estimate.total * 1.01
    assert site.bills[FIRST_DAY] < sum(worst_day(site.settings).values())
    assert len(site.aws.mails) == 1


def test_a_flood_of_sign_ups_gets_the_days_count_and_does_not_close_the_site():
    site = Site(seed=3, hour=23)
    site.run(59, days.SIGN_UPS)
    assert (site.sign_ups, site.closed_minutes) == (100, 0)
    assert site.status.estimate.dollars["Sign-ups"] == 1.5
    site.run(2, days.SIGN_UPS)
    assert site.sign_ups == 200


@pytest.mark.parametrize(
    "day", [days.worst, days.over_midnight, days.deploy_while_closed, days.failing_guard]
)
def test_no_day_costs_more_than_the_stated_worst(day):
    site = day(seed=4)
    assert site.closed_minutes
    assert 25 < max(site.bills.values()) <= WORST <= 50


def test_without_the_guard_the_same_floods_pass_the_worst_day_within_the_hour():
    site = Site(seed=5)
    site.guard_runs = lambda: False
    site.run(60, days.EVERYTHING)
    assert site.bills[FIRST_DAY] > 2 * WORST


def test_idle_sockets_are_charged_for_all_the_time_that_they_may_stay():
    site = Site(seed=6)
    site.run(1, [Load(SOCKET, "$connect", 50)])
    site.run(6)
    assert site.status.estimate.dollars["Open sockets"] == pytest.approx(3000 * 120 * 0.25e-6)
