"""Which function carries a route, and what each call may do in it."""

from pathlib import Path

import minesweeper_functions
from minesweeper.api.routes import ALL_ROUTES
from minesweeper.api.streams.workers import WORKERS

ROWS = (*ALL_ROUTES, *WORKERS)


def test_there_is_one_handler_file_for_each_route_and_worker():
    files = Path(minesweeper_functions.__file__).parent.glob("*/[a-z]*.py")
    modules = [f"{path.parent.name}.{path.stem}" for path in files]
    assert sorted(modules) == sorted(row.module for row in ROWS)


def test_no_two_handlers_have_one_name():
    assert len({row.name for row in ROWS}) == len(ROWS)
