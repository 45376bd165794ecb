"""Repeating, in restored data, the erasures and sign-outs of the data that it replaces."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from minesweeper.service.errors import Refusal
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.players import credentials, players, tombstones
from minesweeper.storage.players.credentials import Token
from minesweeper.storage.players.players import Player

# Up to so many missing players, or such a share of all, are taken for erasures without asking.
_FEW_MISSING = 5
_FEW_MISSING_SHARE = 0.1


class Missing(StrEnum):
    """Why profiles and tokens are gone from the replaced data. A tombstone lasts only hours."""

    ERASED = "erased"
    LOST = "lost"
    """By the damage that the restore is to undo. Tombstones and counted sign-outs still hold."""


class TooManyMissing(Refusal):
    pass


class CarriedOver(NamedTuple):
    players_erased: int
    tokens_revoked: int

    def __str__(self) -> str:
        return (
            f"Players erased again: {self.players_erased}\n"
            f"Refresh tokens revoked again: {self.tokens_revoked}"
        )


def carry_over(
    replaced: Database,
    restored: Database,
    missing: Missing | None = None,
    since: int | None = None,
) -> CarriedOver:
    """The erased players get tombstones, which the `sweep` worker or a rebuild then acts on.

    Once `restored` is in use, `since` must be when the pass before began. What was made there
    since then is unknown to `replaced`, and stays.
    """

    def is_old(made: Player | Token) -> bool:
        return since is None or made.created_at <= since

    living = {it.id: it for it in players.scan(restored) if not it.erased and is_old(it)}
    later = {it.id: it for it in players.scan(replaced) if it.id in living}
    absent = living.keys() - later.keys()
    if missing is None:
        _refuse_mass_erasure(len(absent), len(living))
    erased = {it.id for it in later.values() if it.erased}
    if missing is not Missing.LOST:
        erased |= absent
    for player in map(living.pop, sorted(erased)):
        # Unbound first, so that the sweep deletes no user: the first erasure has seen to that.
        if player.account:
            credentials.unbind(restored, player.account, player.id)
        tombstones.erase(restored, player.id)

    def tokens_in(db: Database) -> set[Token]:
        return {it for it in credentials.scan_tokens(db) if it.player_id in living}

    held, valid = tokens_in(restored), tokens_in(replaced)
    counts = {it.id: it.sign_outs for it in later.values()}
    signed_out = {it.id for it in living.values() if counts.get(it.id, 0) > it.sign_outs}
    # A device that signed the others out holds a new token, and a guest has no other way in.
    for token in valid - held:
        signed_out_since = living[token.player_id].sign_outs > counts.get(token.player_id, 0)
        if (since is None or not is_old(token)) and not signed_out_since:
            restored.write(credentials.put_token(token))
    revoked = [it for it in held - valid if is_old(it)]
    if missing is Missing.LOST:
        revoked = [it for it in revoked if it.player_id in signed_out]
    for token in revoked:
        restored.write(credentials.delete_token(token.player_id, token.hash))
    for player_id in signed_out:
        behind = counts[player_id] - living[player_id].sign_outs
        restored.write(players.update_sign_outs(player_id, later[player_id].kept_device, behind))
    return CarriedOver(len(erased), len(revoked))


def _refuse_mass_erasure(absent: int, total: int) -> None:
    if absent > max(_FEW_MISSING, total * _FEW_MISSING_SHARE) or 0 < total == absent:
        raise TooManyMissing(
            f"{absent} of the {total} restored players are missing from the data in use. If they "
            "erased themselves, run this again with --missing erased. If they were lost, and are "
            "to come back, with --missing lost."
        )
