"""Reading a request's body as JSON, whatever its Content-Type says."""

from __future__ import annotations

import base64
import json
from typing import Any, NoReturn

from minesweeper.api.route import MAX_BODY_BYTES
from minesweeper.service.errors import Refusal

MAX_DEPTH = 20
# Longer than any integer that a field takes, and far below what Python refuses to convert.
_MAX_DIGITS = 100


class InvalidJson(Refusal):
    pass


class TooLarge(Refusal):
    pass


def body_bytes(event: dict[str, Any], limit: int = MAX_BODY_BYTES) -> bytes:
    body: str = event.get("body") or ""
    # The first check spares decoding a huge body; base64 takes four characters for three bytes.
    if len(body) <= 2 * limit:
        encoded = event.get("isBase64Encoded")
        data = base64.b64decode(body) if encoded else body.encode(errors="surrogatepass")
        if len(data) <= limit:
            return data
    raise TooLarge(f"A body may hold {limit // 1024} KiB.")


def parse_json(data: bytes) -> Any:
    try:
        text = data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise InvalidJson(f"The body is not UTF-8, from byte {error.start} on.") from None
    if not text.strip():
        return {}
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InvalidJson(f"The body is not JSON: {error.msg} ({where}).") from None
    except RecursionError:
        raise _too_deep() from None
    if text.count("{") + text.count("[") > MAX_DEPTH:
        _check_depth(value)
    return value


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [found for found in level if isinstance(found, dict | list)]
        if not nested:
            return
        level = [
            inner
            for found in nested
            for inner in (found.values() if type(found) is dict else found)
        ]
    raise _too_deep()


def _too_deep() -> InvalidJson:
    return InvalidJson(f"The body is nested more than {MAX_DEPTH} deep.")


def _refuse_constant(name: str) -> NoReturn:
    raise InvalidJson(f"The body is not JSON: {name} is not a JSON number.")


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) <= _MAX_DIGITS else float("inf")


_DECODER = json.JSONDecoder(parse_int=_integer, parse_constant=_refuse_constant)
