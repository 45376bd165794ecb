"""Gzip for large replies. An HTTP API compresses nothing by itself."""

from __future__ import annotations

import base64
import re
import zlib
from typing import Any

# More than any move on a preset answers, so ordinary play never pays for compression.
MIN_BYTES = 8192
_GZIP_WINDOW_BITS = 16 + zlib.MAX_WBITS
_REFUSED = re.compile(r"q=0(\.0*)?")


def compressed(result: dict[str, Any], event: dict[str, Any]) -> dict[str, Any]:
    if len(result["body"]) < MIN_BYTES:
        return result
    headers = result["headers"] | {"vary": "accept-encoding"}
    if not _accepts_gzip((event.get("headers") or {}).get("accept-encoding", "")):
        return result | {"headers": headers}
    packed = zlib.compress(result["body"].encode(), wbits=_GZIP_WINDOW_BITS)
    return result | {
        "headers": headers | {"content-encoding": "gzip"},
        "body": base64.b64encode(packed).decode(),
        "isBase64Encoded": True,
    }


def _accepts_gzip(header: str) -> bool:
    offers = (offer.partition(";") for offer in "".join(header.lower().split()).split(","))
    accepted = {coding: not _REFUSED.fullmatch(weight) for coding, _, weight in offers}
    return accepted.get("gzip", accepted.get("*", False))
