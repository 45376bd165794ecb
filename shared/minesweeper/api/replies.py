"""Shapes that replies share. `mode`, `code` and the reasons are open strings: they may grow."""

from typing import Literal

# pydantic, which writes the OpenAPI schemas, needs this TypedDict before Python 3.12.
from typing_extensions import TypedDict

DifficultyName = Literal["beginner", "intermediate", "expert", "custom"]


class PlayerName(TypedDict):
    id: str
    name: str


class GatewayMessage(TypedDict):
    """What the gateway answers by itself."""

    message: str
