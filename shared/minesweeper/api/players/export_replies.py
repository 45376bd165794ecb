"""What the export of a player's data answers."""

from typing import Any

from typing_extensions import TypedDict


class ExportPage(TypedDict):
    """`data` has a list of records for each kind. A list may go on in the next page."""

    data: dict[str, list[dict[str, Any]]]
    cursor: str | None
