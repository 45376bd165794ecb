"""The most that a day can cost under the daily limit.

python -m infra.cost --stage prod
"""

from __future__ import annotations

import argparse
import json
import math
import sys

from infra.api.throttles import http_throttles, socket_throttles
from infra.paths import ROOT
from infra.settings import DEFAULT_STAGE, BadSettings, StackSettings, read_settings
from infra.spending import capacity
from minesweeper.api.route import CONNECT_KEY
from minesweeper.api.routes import ROUTES
from minesweeper.service.spending import prices
from minesweeper.storage.dynamo.schema import TABLES

# Three minutes for the metrics, one until the guard's next run, and one for throttles to act.
SECONDS_TO_CLOSE = 300
# A throttle's burst is two seconds of its rate.
_SECONDS_OF_TRAFFIC = SECONDS_TO_CLOSE + 2
FIXED_DOLLARS_A_DAY = 0.90

# AWS's default quotas.
ACCOUNT_REQUESTS = 10_000
ACCOUNT_CONCURRENCY = 1_000
SIGN_UP_RATE = 50
MESSAGE_UNITS = 128 // 32
LARGEST_REPLY_GB = 6 / 1024

# Assumed. Only a costly read, such as a replay, has a reply much over 32 KB.
ORDINARY_REPLY_GB = 32 / 1024**2
UPLOAD_GIGABITS = 10
REFUSAL_SECONDS = 0.005

UNBOUNDED = """\
No limit bounds these:
- Requests that the gateways refuse. Each is logged, and AWS does not promise that they are free.
- The web client's files on CloudFront.
- Stored data, which is paid for every month, and old accounts that sign in again.
- Work that is still in the streams when the site closes.
- The time for which the guard cannot run, or its metrics are over three minutes late.
- What AWS lets past a throttle or a table's maximum, which it calls targets."""


def dollars_a_second(settings: StackSettings) -> dict[str, float]:
    """With every throttle, maximum and quota reached at once."""
    stage = http_throttles("", settings)
    http, socket = stage.rates, socket_throttles("", "", settings).rates
    requests, messages = stage.default_rate + sum(http.values()), sum(socket.values())
    if not requests + messages:
        return {}
    # Where throttles are raised beyond the account's quota, the dearest calls may still fill it.
    requests, messages = min(requests, ACCOUNT_REQUESTS), min(messages, ACCOUNT_REQUESTS)
    pushes = max(0, ACCOUNT_REQUESTS - requests - messages)
    large = sum(http[route.key] for route in ROUTES if route.costly and route.method == "GET")
    upload_units = UPLOAD_GIGABITS * 1e9 / 8 / (512 * 1024)
    places = sum(2 if table.index else 1 for table in TABLES)
    reads, writes = capacity.read_units(settings), capacity.write_units(settings)
    return {
        "HTTP requests and their data": requests * (prices.HTTP_REQUEST + prices.INVOCATION)
        + upload_units * prices.GATEWAY_UNIT
        + (requests * ORDINARY_REPLY_GB + large * LARGEST_REPLY_GB) * prices.GIGABYTE_SENT,
        "sockets, messages and pushes": socket[CONNECT_KEY] * prices.SOCKET
        + messages * (MESSAGE_UNITS * prices.GATEWAY_UNIT + prices.INVOCATION)
        + (messages + pushes) * prices.MESSAGE,
        "functions' time": ACCOUNT_CONCURRENCY * prices.LAMBDA_SECOND,
        "tables and indexes": places * (reads * prices.READ_UNIT + writes * prices.WRITE_UNIT),
    }


def worst_day(settings: StackSettings) -> dict[str, float]:
    """Spending stays just under the limit, and then everything is flooded at once."""
    day = {"Spent when the estimate reaches the limit": float(settings.daily_limit)}
    for what, dollars in dollars_a_second(settings).items():
        day[f"Until the site closes: {what}"] = dollars * _SECONDS_OF_TRAFFIC
    if not settings.issuer:
        # Closing the gateways does not close the user pool.
        refusal = prices.INVOCATION + REFUSAL_SECONDS * prices.LAMBDA_SECOND
        day["Sign-ups, and refusing the rest all day"] = (
            capacity.sign_ups(settings) * prices.SIGN_UP + SIGN_UP_RATE * 86_400 * refusal
        )
    return day | {"A day of the fixed cost": FIXED_DOLLARS_A_DAY}


def worst_day_table(settings: StackSettings) -> str:
    day = worst_day(settings)
    lines = [f"| {what} | ${dollars:,.2f} |" for what, dollars in day.items()]
    total = f"| **At most** | **${math.ceil(sum(day.values())):,}** |"
    return "\n".join(["| The worst day | Bill |", "|---|---|", *lines, total])


def main() -> None:
    parser = argparse.ArgumentParser("python -m infra.cost", description=__doc__.split("\n")[0])
    parser.add_argument("--stage", default=DEFAULT_STAGE, help="whose settings in cdk.json to use")
    stage = parser.parse_args().stage
    try:
        context = json.loads((ROOT / "cdk.json").read_bytes())["context"]
        print(worst_day_table(read_settings(context | {"stage": stage})), UNBOUNDED, sep="\n\n")
    except (BadSettings, json.JSONDecodeError) as error:
        sys.exit(f"cdk.json is wrong (see docs/aws.md):\n{error}")


if __name__ == "__main__":
    main()
