"""Kinds of request field. Each forgives ordinary sloppiness, and says what it takes if refused."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import Any

from pydantic_core import CoreSchema, core_schema

from minesweeper.engine.rules import MAX_SEED_LENGTH
from minesweeper.service.players.names import MAX_NAME_LENGTH, clean_name

# The largest integer that every JSON client holds exactly.
MAX_INTEGER = 2**53 - 1

_INTEGER_TEXT = re.compile(r"\s*([+-]?[0-9]{1,20})(?:\.0*)?\s*")


class FieldType(ABC):
    """Use as `Annotated[type, Kind(...)]`."""

    @abstractmethod
    def read(self, value: Any) -> Any:
        """The clean value, or ValueError with what the field takes."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The JSON Schema of a clean value."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        return self.describe()


class Integer(FieldType):
    def __init__(self, low: int, high: int, takes: str | None = None) -> None:
        self._low, self._high = low, high
        self._takes = takes or f"from {low} to {high}"

    def read(self, value: Any) -> int:
        number = _as_integer(value)
        if number is None or not self._low <= number <= self._high:
            raise ValueError(f"must be an integer {self._takes}")
        return number

    def describe(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self._low, "maximum": self._high}


class Coordinate(FieldType):
    """Any integer passes here: only the game knows its range, and refuses it with that range."""

    def read(self, value: Any) -> int:
        if (number := _as_integer(value)) is None:
            raise ValueError("must be an integer from 0 to the board's last row or column")
        return number

    def describe(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": 0}


class Boolean(FieldType):
    def read(self, value: Any) -> bool:
        if isinstance(value, str):
            value = {"true": True, "false": False}.get(value.strip().lower())
        if not isinstance(value, bool):
            raise ValueError("must be true or false")
        return value

    def describe(self) -> dict[str, Any]:
        return {"type": "boolean"}


class OneOf(FieldType):
    def __init__(self, choices: Iterable[StrEnum]) -> None:
        self._choices = {choice.value: choice for choice in choices}

    def read(self, value: Any) -> StrEnum:
        choice = self._choices.get(value.strip().lower()) if isinstance(value, str) else None
        if choice is None:
            raise ValueError(f"must be one of {', '.join(self._choices)}")
        return choice

    def describe(self) -> dict[str, Any]:
        return {"type": "string", "enum": list(self._choices)}


class Opaque(FieldType):
    """A token or a cursor, which its own reader will judge."""

    def read(self, value: Any) -> str:
        if not isinstance(value, str) or not value.strip():
            raise ValueError("must be the string that the server gave you")
        return value.strip()

    def describe(self) -> dict[str, Any]:
        return {"type": "string", "minLength": 1}


class Name(FieldType):
    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"must be a string of 1 to {MAX_NAME_LENGTH} characters")
        return clean_name(value)

    def describe(self) -> dict[str, Any]:
        return {"type": "string", "minLength": 1, "maxLength": MAX_NAME_LENGTH}


class Seed(FieldType):
    def read(self, value: Any) -> str:
        if not isinstance(value, str) and (number := _as_integer(value)) is not None:
            value = str(number)
        if not isinstance(value, str) or not 1 <= len(value) <= MAX_SEED_LENGTH:
            raise ValueError(f"must be 1 to {MAX_SEED_LENGTH} characters, or an integer")
        if any("\ud800" <= character <= "\udfff" for character in value):
            raise ValueError("must be valid Unicode, without a lone surrogate")
        return value

    def describe(self) -> dict[str, Any]:
        text = {"type": "string", "minLength": 1, "maxLength": MAX_SEED_LENGTH}
        return {"anyOf": [text, {"type": "integer"}]}


class Layout(FieldType):
    def read(self, value: Any) -> list[str]:
        if not isinstance(value, list) or not all(isinstance(row, str) for row in value):
            raise ValueError("must be a list of equally long strings of '*' and '.'")
        return value

    def describe(self) -> dict[str, Any]:
        row = {"type": "string", "pattern": r"^[*.]{2,100}$"}
        return {"type": "array", "items": row, "minItems": 2, "maxItems": 100}


class Day(FieldType):
    def read(self, value: Any) -> date:
        written = value.strip() if isinstance(value, str) else ""
        try:
            # The year is bounded so that the week around any day can be written as a date too.
            if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", written) and "1970" < written < "9999":
                return date.fromisoformat(written)
        except ValueError:
            pass
        raise ValueError("must be a date from 1970 to 9998, written YYYY-MM-DD")

    def describe(self) -> dict[str, Any]:
        return {"type": "string", "format": "date"}


def _as_integer(value: Any) -> int | None:
    if type(value) is int:
        return value
    if type(value) is float and value.is_integer() and abs(value) <= MAX_INTEGER:
        return int(value)
    if type(value) is str and (match := _INTEGER_TEXT.fullmatch(value)):
        return int(match[1])
    return None
