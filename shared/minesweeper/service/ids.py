"""Ids of games and players: 100 bits, in letters that are safe in a URL and on a command line."""

from __future__ import annotations

import base64
import hashlib
import re
import secrets

_ID = re.compile("[a-z2-7]{20}")


def new_id() -> str:
    return _id_of(secrets.token_bytes(15))


def derived_id(source: str) -> str:
    return _id_of(bytes.fromhex(fingerprint(source)))


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _id_of(random_source: bytes) -> str:
    return base64.b32encode(random_source)[:20].decode().lower()
