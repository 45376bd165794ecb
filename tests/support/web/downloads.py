"""What a first visit downloads."""

from __future__ import annotations

import gzip

from playwright.sync_api import Response

from tests.support.web.page import Tab

MAX_FILES = 5
MAX_GZIPPED_BYTES = 70_000


def first_visit(tab: Tab) -> list[int]:
    """The gzipped size of each script and style sheet, until a first click has been answered."""
    responses: list[Response] = []
    tab.page.on("response", lambda response: responses.append(response))
    tab.open().click(4, 4)
    tab.settle()
    code = [one for one in responses if one.request.resource_type in ("script", "stylesheet")]
    return [len(gzip.compress(one.body(), 6)) for one in code]
