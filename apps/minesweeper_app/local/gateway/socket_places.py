"""Who keeps a WebSocket when there is no room for more."""

from __future__ import annotations

from asyncio import Transport


class SocketPlaces:
    """Anyone may take a free place, as many honest players can share an address."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._count = 0
        self._networks: dict[str, dict[Transport, bool]] = {}
        """Each one's sockets, and whether they have sent a message. The longest silent is first."""

    def take(self, network: str, transport: Transport) -> bool:
        if self._count >= self._most and not self._make_room(network):
            return False
        self._networks.setdefault(network, {})[transport] = False
        self._count += 1
        return True

    def heard(self, network: str, transport: Transport) -> None:
        if transport in (held := self._networks.get(network, {})):
            del held[transport]
            held[transport] = True

    def free(self, network: str, transport: Transport) -> None:
        if transport in (held := self._networks.get(network, {})):
            del held[transport]
            self._count -= 1
            if not held:
                del self._networks[network]

    def _make_room(self, newcomer: str) -> bool:
        """The network that holds most gives one up. The newcomer's own gives up only one that
        has never sent a message."""
        own = self._networks.get(newcomer, {})
        network, held = max(self._networks.items(), key=lambda it: len(it[1]), default=("", {}))
        if len(held) > len(own) + 1:
            candidates = sorted(held, key=held.__getitem__)
        else:
            network, candidates = newcomer, [each for each, heard in own.items() if not heard]
        if candidates:
            self.free(network, candidates[0])
            candidates[0].abort()
        return bool(candidates)
