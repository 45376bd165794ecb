"""Who is asking, for the limits that keep one caller from shutting out the others."""

from __future__ import annotations

import ipaddress
from contextlib import suppress
from typing import NamedTuple


class Caller(NamedTuple):
    """Each limit has two levels. Guests cost nothing, so a network's callers are also limited
    together, but less tightly, since honest players share addresses."""

    id: str
    """The player, or else the network."""
    network: str

    @staticmethod
    def of(player_id: str, address: str) -> Caller:
        network = network_of(address)
        return Caller(player_id or network, network)


def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 of addresses."""
    if ":" in address:
        with suppress(ValueError):
            parsed = ipaddress.IPv6Address(address)
            return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address
