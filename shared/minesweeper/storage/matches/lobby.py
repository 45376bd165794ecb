"""What a match's item holds of its lobby, and of the matches before and after it."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.storage.dynamo.items import TRUE, Item, number, read_number, read_text, text, texts

_CHANGED_AT = "lc"
_RETURNING = "lp"
_REMOVED = "lr"
_NEXT_ID = "j"
_NEXT_WAITS_UNTIL = "ju"
_NEXT_STARTED = "js"


class Returning(NamedTuple):
    player_id: str
    name: str


class Lobby(NamedTuple):
    """Stored only while the match waits, so that moves do not pay for it."""

    changed_at: int = 0
    """The last time that a seat was taken or freed, or 0 if none is recorded."""
    returning: tuple[Returning, ...] = ()
    """In a rematch: who else played the match before it, whether or not they are back."""
    removed: tuple[str, ...] = ()

    def without(self, player_id: str) -> Lobby:
        return self._replace(
            returning=tuple(it for it in self.returning if it.player_id != player_id),
            removed=tuple(it for it in self.removed if it != player_id),
        )

    def renamed(self, player_id: str, name: str) -> Lobby:
        new = Returning(player_id, name)
        return self._replace(
            returning=tuple(new if it.player_id == player_id else it for it in self.returning)
        )


class RematchLink(NamedTuple):
    """An ended match's link to its rematch. Release 1.1 stored the id alone."""

    match_id: str
    waits_until: int | None = None
    started: bool = False

    def lapsed(self, now: int) -> bool:
        return self.waits_until is not None and now >= self.waits_until


def lobby_attributes(lobby: Lobby) -> Item:
    attributes: Item = {}
    if lobby.changed_at:
        attributes[_CHANGED_AT] = number(lobby.changed_at)
    if lobby.returning:
        pairs = [{"L": [text(it.player_id), text(it.name)]} for it in lobby.returning]
        attributes[_RETURNING] = {"L": pairs}
    return attributes | texts({_REMOVED: ",".join(lobby.removed)})


def lobby_of(item: Item) -> Lobby:
    pairs = item[_RETURNING]["L"] if _RETURNING in item else ()
    return Lobby(
        read_number(item, _CHANGED_AT),
        tuple(Returning(pair["L"][0]["S"], pair["L"][1]["S"]) for pair in pairs),
        tuple(filter(None, read_text(item, _REMOVED).split(","))),
    )


def link_attributes(link: RematchLink) -> Item:
    attributes: Item = {_NEXT_ID: text(link.match_id)}
    if link.waits_until is not None:
        attributes[_NEXT_WAITS_UNTIL] = number(link.waits_until)
    if link.started:
        attributes[_NEXT_STARTED] = TRUE
    return attributes


def link_of(item: Item) -> RematchLink | None:
    if _NEXT_ID not in item:
        return None
    waits_until = read_number(item, _NEXT_WAITS_UNTIL) or None
    return RematchLink(read_text(item, _NEXT_ID), waits_until, _NEXT_STARTED in item)
