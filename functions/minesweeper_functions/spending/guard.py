import os
from functools import cache

from minesweeper.api import telemetry
from minesweeper.service.spending.guard import Guard
from minesweeper.service.spending.settings import GuardSettings


@cache
def _guard() -> Guard:
    return Guard(GuardSettings.from_environment(os.environ))


def handler(event: object, context: object) -> None:
    status = _guard().run()
    if status.errors:
        raise ExceptionGroup("The guard could not do all its work", status.errors)
    # Only a whole run reports, so one alarm covers both failure and silence.
    facts = {"limit": status.limit, "closed": status.closed, "dollars": status.estimate.dollars}
    telemetry.emit({"EstimatedCents": round(status.estimate.total * 100)}, facts)
