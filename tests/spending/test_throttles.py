import pytest

from infra.api.throttles import http_throttles, rate_of, socket_throttles
from infra.settings import StackSettings
from infra.spending import capacity
from minesweeper.api.games.routes import LIST_GAMES, MOVES, REPLAY, START
from minesweeper.api.players.routes import CREATE_GUEST
from minesweeper.api.scores.routes import LEADERBOARD

KINDS = (MOVES, START, LIST_GAMES, LEADERBOARD, REPLAY, CREATE_GUEST)


@pytest.mark.parametrize(
    ("given", "rates"),
    [
        ({}, [200, 25, 25, 10, 5, 50]),
        ({"daily_limit": 40}, [320, 40, 40, 16, 8, 80]),
        ({"daily_limit": 1}, [8, 1, 1, 1, 1, 2]),
        ({"throttle": 900}, [900, 900, 25, 10, 5, 50]),
        ({"throttle": 20, "read_throttle": 70}, [20, 20, 20, 10, 5, 20]),
        ({"read_throttle": 70, "public_read_throttle": 30}, [200, 25, 70, 30, 30, 50]),
        ({"throttle": 20, "route_throttles": {START.key: 99}}, [20, 99, 20, 10, 5, 20]),
        ({"throttle": 0, "route_throttles": {START.key: 99}}, [0] * 6),
    ],
)
def test_rates_follow_the_daily_limit_unless_they_are_given(given, rates):
    assert [rate_of(route, StackSettings(**given)) for route in KINDS] == rates


@pytest.mark.parametrize(("limit", "most"), [(25, 5000), (60, 8000), (100_000, 8000)])
def test_default_rates_leave_room_for_the_accounts_other_apis(limit, most):
    settings = StackSettings(daily_limit=limit)
    stages = (http_throttles("", settings), socket_throttles("", "", settings))
    assert sum(stage.default_rate + sum(stage.rates.values()) for stage in stages) <= most


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, (4000, 1000, 100)),
        ({"daily_limit": 1}, (400, 400, 4)),
        ({"daily_limit": 5000}, (40_000, 40_000, 20_000)),
        ({"table_read_units": 90_000, "table_write_units": 7, "daily_sign_ups": 0}, (90_000, 7, 0)),
    ],
)
def test_tables_and_sign_ups_follow_the_daily_limit_unless_they_are_given(given, expected):
    limits = (capacity.read_units, capacity.write_units, capacity.sign_ups)
    assert tuple(limit(StackSettings(**given)) for limit in limits) == expected
