"""What the route for imports takes."""

import base64
from typing import Annotated

from pydantic_core import core_schema

from minesweeper.api.fields import FieldType
from minesweeper.api.requests import Input


def _decoded(text: str) -> bytes:
    try:
        # The `base64` command breaks its output into lines.
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise ValueError("must be a file in base64") from None


_BASE64 = FieldType(
    "a file in base64",
    core_schema.no_info_after_validator_function(_decoded, core_schema.str_schema()),
    {"type": "string", "contentEncoding": "base64"},
)


class NewImport(Input):
    data: Annotated[bytes, _BASE64]
    """An AVF, EVF, MVF or RMV file of up to 1 MiB, in base64. Line breaks are ignored."""
