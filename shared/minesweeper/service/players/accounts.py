"""An account is an identity provider's user. Erasure deletes those of the stack's own pool."""

from __future__ import annotations

import logging
from itertools import islice

from minesweeper.service.backend import Backend
from minesweeper.service.ids import fingerprint
from minesweeper.storage.players import credentials
from minesweeper.storage.players.user_pool import UserPool

# Cognito lists 60 users a call, so this many fit well within the sweep function's time.
MAX_USERS_SEARCHED = 12_000


def account_of(issuer: str, subject: str) -> str:
    return fingerprint(f"{issuer}|{subject}")


def delete_account(backend: Backend, account: str, player_id: str) -> None:
    binding = credentials.load_binding(backend.db, account)
    # The account may have signed in again since, and then its user belongs to the new player.
    if binding is None or binding.player_id != player_id:
        return
    if pool := backend.user_pool:
        if subject := binding.subject or _search(pool, account):
            pool.delete_user(subject)
        else:
            logging.getLogger(__name__).warning("No Cognito user was found for account %s", account)
    # Last, so that a retry after a failure still finds the subject.
    credentials.unbind(backend.db, account, player_id)


def _search(pool: UserPool, account: str) -> str | None:
    """An older binding holds only the hash, so each user's is compared with it."""
    subjects = islice(pool.subjects(), MAX_USERS_SEARCHED)
    return next((s for s in subjects if account_of(pool.issuer, s) == account), None)
