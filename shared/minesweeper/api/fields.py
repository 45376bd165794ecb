"""Types of request field. Each forgives ordinary sloppiness, and says what it takes if refused."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from pydantic_core import CoreSchema, core_schema

# The largest integer that every JSON client holds exactly.
MAX_INTEGER = 2**53 - 1


@dataclass(frozen=True, eq=False)
class FieldType:
    """Use as `Annotated[type, FieldType(...)]`."""

    takes: str
    """Completes the error message "must be ..."."""
    schema: CoreSchema
    json_schema: dict[str, Any] | None = None
    """For OpenAPI, where `schema` leaves some of the checks to later code."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return self.schema

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        return dict(self.json_schema or handler(schema))


def cleaned(clean: Callable[[str], Any], schema: CoreSchema) -> CoreSchema:
    """`schema`, with text stripped and passed through `clean` first."""
    return core_schema.no_info_before_validator_function(
        lambda value: clean(value.strip()) if isinstance(value, str) else value, schema
    )


def whole_number(low: int | None = None, high: int | None = None) -> CoreSchema:
    """Takes 3, 3.0 and "3", but not true, which pydantic would read as 1."""
    return core_schema.no_info_before_validator_function(
        lambda value: None if isinstance(value, bool) else value,
        cleaned(lambda text: text.removesuffix("."), core_schema.int_schema(ge=low, le=high)),
    )


def integer(low: int, high: int, bounds: str | None = None) -> FieldType:
    return FieldType(f"an integer {bounds or f'from {low} to {high}'}", whole_number(low, high))


def one_of(choices: Iterable[StrEnum]) -> FieldType:
    members = list(choices)
    schema = cleaned(str.lower, core_schema.literal_schema(members))
    return FieldType(f"one of {', '.join(members)}", schema)


BOOLEAN = FieldType(
    "true or false",
    cleaned(
        lambda text: {"true": True, "false": False}.get(text.lower()),
        core_schema.bool_schema(strict=True),
    ),
)
# A token or a cursor, which its own reader checks.
OPAQUE = FieldType(
    "the string that the server gave you",
    cleaned(
        lambda text: text.encode(errors="replace").decode(), core_schema.str_schema(min_length=1)
    ),
)
DAY = FieldType(
    "a date from 1970 to 9998, written YYYY-MM-DD",
    core_schema.chain_schema(
        [
            core_schema.str_schema(strip_whitespace=True, pattern=r"^\d{4}-\d\d-\d\d$"),
            # The year is bounded so that the week around any day can be written as a date too.
            core_schema.date_schema(ge=date(1970, 1, 1), le=date(9998, 12, 31)),
        ]
    ),
    {"type": "string", "format": "date"},
)
