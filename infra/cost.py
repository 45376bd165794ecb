"""The bill for a day on which routes are called at their throttles without a pause.

python -m infra.cost --stage prod
"""

from __future__ import annotations

import argparse
import json
import math
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

from infra.api.throttles import rate_of
from infra.paths import ROOT
from infra.settings import DEFAULT_STAGE, BadSettings, StackSettings, read_settings
from minesweeper.api.games.routes import MOVES
from minesweeper.api.matches.routes import MATCH_MOVES
from minesweeper.api.route import Route
from minesweeper.api.routes import ROUTES, SOCKET_ROUTES
from minesweeper.api.scores.routes import LEADERBOARD
from minesweeper.service.games.batches import MAX_WRITES
from minesweeper.storage.dynamo.schema import TABLES

MILLIONS_A_DAY = 86_400 / 1e6
"""At one a second."""

# US East, in dollars for a million. A request pays the gateway, Lambda, and a kilobyte of log.
REQUEST = 1.00 + 0.20 + 0.50
PUSH = 1.00
GB_SECOND = 13.33
READ_UNIT = 0.125
WRITE_UNIT = 0.625
KILOBYTE_SENT = 0.09

# AWS's default quotas, each for a second.
ACCOUNT_REQUESTS = 10_000
ACCOUNT_GB_SECONDS = 1_000
TABLE_UNITS = 40_000

# A route that both gateways serve has a throttle on each.
THROTTLED_ROUTES = (*ROUTES, *SOCKET_ROUTES.values())


class Usage(NamedTuple):
    read_units: int
    write_units: int
    kilobytes: int
    gb_seconds: float = 0.015

    @property
    def dollars_a_million(self) -> float:
        units = self.read_units * READ_UNIT + self.write_units * WRITE_UNIT
        return REQUEST + units + self.kilobytes * KILOBYTE_SENT + self.gb_seconds * GB_SECOND


# Every read is priced as a leaderboard page of 50, and every write as a sign-up.
READ = Usage(read_units=55, write_units=0, kilobytes=8)
WRITE = Usage(read_units=2, write_units=5, kilobytes=2)
# Batches that are made to collide pay for each write that fails its condition, here on a duel.
BATCH = WRITE._replace(write_units=2 * MAX_WRITES)


def usage_of(route: Route[Any]) -> Usage:
    if route.method == "GET":
        return READ
    return BATCH if route.name in (MOVES.name, MATCH_MOVES.name) else WRITE


def dollars_a_day(routes: Iterable[Route[Any]], settings: StackSettings) -> float:
    return MILLIONS_A_DAY * sum(
        rate_of(route, settings) * usage_of(route).dollars_a_million for route in routes
    )


def ceiling(settings: StackSettings) -> float:
    """With games so large that only AWS's quotas hold the bill. It leaves out data transfer."""
    if not settings.throttle:
        return 0
    requests = min(ACCOUNT_REQUESTS, sum(rate_of(route, settings) for route in THROTTLED_ROUTES))
    # Pushes have no throttle of their own, and can use what is left of the same quota.
    gateway = requests * REQUEST + (ACCOUNT_REQUESTS - requests) * PUSH
    tables = len(TABLES) * TABLE_UNITS * (READ_UNIT + WRITE_UNIT)
    return MILLIONS_A_DAY * (gateway + ACCOUNT_GB_SECONDS * GB_SECOND + tables)


def worst_day_table(settings: StackSettings) -> str:
    public = [route for route in ROUTES if route.is_public_read]
    rows = {
        "The leaderboard": dollars_a_day([LEADERBOARD], settings),
        "Every read that needs no token": dollars_a_day(public, settings),
        "Every route and socket message, with ordinary games": dollars_a_day(
            THROTTLED_ROUTES, settings
        ),
        "The same with the largest games, up to AWS's default quotas": ceiling(settings),
    }
    lines = [f"| {what} | ${_rounded_up(dollars):,} |" for what, dollars in rows.items()]
    return "\n".join(["| Called at its throttle all day | Bill |", "|---|---|", *lines])


def _rounded_up(dollars: float) -> int:
    """To two figures."""
    step: int = 10 ** max(0, len(str(int(dollars))) - 2)
    return math.ceil(dollars / step) * step


def main() -> None:
    parser = argparse.ArgumentParser("python -m infra.cost", description=__doc__.split("\n")[0])
    parser.add_argument("--stage", default=DEFAULT_STAGE, help="whose settings in cdk.json to use")
    stage = parser.parse_args().stage
    try:
        context = json.loads((ROOT / "cdk.json").read_bytes())["context"]
        print(worst_day_table(read_settings(context | {"stage": stage})))
    except (BadSettings, json.JSONDecodeError) as error:
        sys.exit(f"cdk.json is wrong (see docs/aws.md):\n{error}")


if __name__ == "__main__":
    main()
