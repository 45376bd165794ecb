"""What a client is told about this server."""

from typing_extensions import TypedDict


class Preset(TypedDict):
    name: str
    rows: int
    cols: int
    mines: int


class Limits(TypedDict):
    max_side: int
    max_batch: int
    no_guess_max_cells: int
    no_guess_max_density: float


class SignIn(TypedDict):
    issuer: str
    client_id: str


class Config(TypedDict):
    difficulties: list[Preset]
    modes: list[str]
    limits: Limits
    socket_url: str
    sign_in: SignIn | None
