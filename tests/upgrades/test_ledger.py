"""The daily limit's table in format 1 still holds a stage closed, and its counts."""

import json

import pytest

from benchmarks.spending.site import Site
from tests.upgrades.test_format_1 import FIXTURES

THEN = json.loads((FIXTURES / "ledger-1.json").read_text())


def test_a_stage_keeps_its_estimate_its_raised_limit_and_its_closing_by_hand():
    site = Site(seed=0)
    site.aws.minute, site.aws.items = THEN["minute"], dict(THEN["items"])
    status = site.guard.run()
    assert (status.limit, status.closed_by_hand, status.errors) == (THEN["limit"], True, [])
    assert status.estimate.total == pytest.approx(THEN["total"], abs=0.01)
    assert (site.closed, site.aws.mails) == (True, [])
