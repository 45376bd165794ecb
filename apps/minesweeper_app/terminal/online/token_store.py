"""The refresh tokens of this user's guests on one server, saved between runs."""

from __future__ import annotations

import hashlib
import os
import tempfile
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ValidationError


class _Saved(BaseModel):
    format: int = 1
    url: str
    refresh_tokens: list[str]


class TokenStore:
    """A token that the server refuses is kept too: one address may serve other data tomorrow."""

    def __init__(self, url: str, folder: Path | None = None) -> None:
        folder = folder or platformdirs.user_config_path("minesweeper", appauthor=False) / "guests"
        self._url = url
        self.path = folder / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.json"

    def refresh_tokens(self) -> list[str]:
        """The one used last comes first."""
        try:
            return _Saved.model_validate_json(self.path.read_bytes()).refresh_tokens
        except (FileNotFoundError, NotADirectoryError):
            return []
        except ValidationError:
            raise OSError("the file is damaged: repair it, or delete it to start anew") from None

    def save(self, refresh_token: str) -> None:
        known = self.refresh_tokens()
        if known[:1] == [refresh_token]:
            return
        saved = _Saved(url=self._url, refresh_tokens=list(dict.fromkeys([refresh_token, *known])))
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # mkstemp makes it readable by its owner alone, and the rename is atomic.
        handle, temporary = tempfile.mkstemp(dir=self.path.parent)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(saved.model_dump_json())
            file.flush()
            os.fsync(handle)
        Path(temporary).replace(self.path)
