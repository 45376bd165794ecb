"""What takes a look-up to decide: whether a device was signed out, and the moderator role."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden, Unauthorized, player_erased
from minesweeper.service.players.access_tokens import Bearer
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player


def require_signed_in(backend: Backend, bearer: Bearer) -> Player | None:
    """None for an erased player, whom each route answers in its own way."""
    player = players.load(backend.db, bearer.player_id)
    if player and bearer.sign_outs < player.sign_outs:
        is_kept = bearer.device and bearer.device == player.kept_device
        if not is_kept:
            raise Unauthorized("This device has been signed out.")
    return player


def require_moderator(player: Player | None) -> Player:
    """By the profile and not the token, so that a ban or taking the role away works at once."""
    if player is None:
        raise player_erased()
    if not player.may_moderate:
        raise Forbidden("Only a moderator who is not banned may do this.")
    return player
