"""Parsing an invitation link into the API's URL and the match's id."""

from __future__ import annotations

import re

import httpx
from pydantic import BaseModel, ValidationError

from minesweeper_app.terminal.online.connection import LOOPBACK, api_url

# Chat programs wrap a link in brackets, and a sentence may end right after it.
_LINK = re.compile(r"[<(\"']?(?:(\S+?)/?(?:index\.html)?#/race/)?([a-z2-7]{20})/?[>)\"'.,]*", re.I)


class _SiteConfig(BaseModel):
    api_url: str


def read_link(link: str, url: str | None) -> tuple[str, str]:
    """The API's address, unless `url` gives it, and the match's id. Raises ValueError."""
    if not (found := _LINK.fullmatch(link.strip()[:2000])):
        raise ValueError("must be an invitation like https://example.com/#/race/ID, or its ID")
    site, match_id = found[1], found[2].lower()
    if url is not None:
        return url, match_id
    if site is None:
        raise ValueError("an ID alone needs --url")
    return _api_of(api_url(site)), match_id


def _api_of(site: str) -> str:
    """A deployed site and its API have different addresses."""
    proxied = httpx.URL(site).host not in LOOPBACK
    try:
        reply = httpx.get(f"{site}/config.json", timeout=10, trust_env=proxied)
        return _SiteConfig.model_validate_json(reply.content).api_url or site
    except httpx.RequestError as error:
        raise ValueError(f"cannot reach {site}: {error}") from None
    except ValidationError:
        raise ValueError(f"{site} is not a Minesweeper site: give its API as --url") from None
