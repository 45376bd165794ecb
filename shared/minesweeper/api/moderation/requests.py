"""What the routes for reports and moderators take."""

from typing import Annotated, Self

from pydantic import model_validator
from pydantic_core import core_schema

from minesweeper.api.fields import BOOLEAN, FieldType, cleaned, one_of
from minesweeper.api.players.requests import NAME
from minesweeper.api.requests import Input, Limit, PageCursor
from minesweeper.service.errors import Invalid
from minesweeper.service.moderation.actor import MAX_NOTE_LENGTH, clean_note
from minesweeper.service.players.names import MAX_NAME_BYTES
from minesweeper.storage.moderation.log import ROLE_ACTIONS, RulingAction
from minesweeper.storage.moderation.queue import QueueKind
from minesweeper.storage.moderation.reports import ReportReason

# Each is a transaction of its own, and all must fit one request's time.
MAX_WINS_AT_ONCE = 10


def _text(takes: str, longest: int) -> FieldType:
    schema = core_schema.str_schema(min_length=1, max_length=longest)
    return FieldType(takes, cleaned(lambda text: text.encode(errors="replace").decode(), schema))


_ID = _text("an id", 64)
_IDS = FieldType(
    f"a list of 1 to {MAX_WINS_AT_ONCE} ids",
    core_schema.list_schema(_ID.schema, min_length=1, max_length=MAX_WINS_AT_ONCE),
)
_NOTE = FieldType(
    f"a string of at most {MAX_NOTE_LENGTH} characters",
    core_schema.no_info_after_validator_function(clean_note, core_schema.is_instance_schema(str)),
    {"type": "string", "maxLength": MAX_NOTE_LENGTH},
)
Note = Annotated[str, _NOTE]
"""Free text, which moderators see."""
OptionalId = Annotated[str | None, _ID]

_ACTIONS = [action for action in RulingAction if action not in (*ROLE_ACTIONS, RulingAction.UNDO)]
# Besides the note and the key: the field that an action needs, and those that it may have.
_FIELDS = {
    RulingAction.APPROVE: ("game_ids", "overrule"),
    RulingAction.REMOVE: ("game_ids", "overrule"),
    RulingAction.RENAME: ("player_id", "name"),
    RulingAction.DISMISS: ("player_id", "reason", "game_id"),
}


class NewReport(Input):
    player_id: Annotated[str, _ID]
    """The player who is reported."""
    game_id: OptionalId = None
    """One of that player's wins. It is ignored with the reason `name`."""
    reason: Annotated[ReportReason, one_of(ReportReason)]
    note: Note = ""


class QueueQuery(Input):
    kind: Annotated[QueueKind | None, one_of(QueueKind)] = None
    """Only items of this kind. Without it, all."""
    limit: Limit = 20
    cursor: PageCursor = None


class PlayerSearch(Input):
    q: Annotated[str, _text("a player's id, or the start of a name", MAX_NAME_BYTES)]
    """A player's id, the start of a name, or a whole name with the start of the id (`Sam #k5xw2`).
    Case, accents, spacing and punctuation are ignored."""
    limit: Limit = 20
    cursor: PageCursor = None


class PlayerGamesQuery(Input):
    limit: Limit = 20
    cursor: PageCursor = None


class LogQuery(Input):
    player_id: OptionalId = None
    """Only the rulings about this player and their wins."""
    limit: Limit = 20
    cursor: PageCursor = None


class NewRuling(Input):
    """`approve` and `remove` take `game_ids`; the other actions take `player_id`."""

    action: Annotated[RulingAction, one_of(_ACTIONS)]
    """One of:

    - `approve`: sets aside a hold, the review's suspicions or a removal, and shows the win as
      verified.
    - `remove`: unranks a win. The player's next best takes its place.
    - `ban`, `unban`: unranks all of a player's wins, past and future, or ends that.
    - `trust`, `untrust`: lets their held wins rank, past and future, or ends that.
    - `rename`, `unlock_name`: gives a name that the player cannot change, or lets them again.
    - `dismiss`: closes reports, up to 50 items of the queue at a time, and changes nothing else.
    """
    game_ids: Annotated[list[str] | None, _IDS] = None
    """The wins to `approve` or `remove`."""
    overrule: Annotated[bool, BOOLEAN] = False
    """Without it, a win that has the opposite ruling is skipped."""
    player_id: OptionalId = None
    """For every action but `approve` and `remove`."""
    name: Annotated[str | None, NAME] = None
    """For `rename`. Without it the player gets a generated name, unless theirs is already locked.
    """
    reason: Annotated[ReportReason | None, one_of(ReportReason)] = None
    """For `dismiss`: close only the reports with this reason and `game_id`. Without both, all."""
    game_id: OptionalId = None
    """For `dismiss`: close only the reports about this win."""
    note: Note = ""
    """For the log. The player's export of their data shows it."""
    idempotency_key: Annotated[str | None, _text("a string of 1 to 128 characters", 128)] = None
    """A repeat with the same key gets the first request's rulings and makes none, even if they have
    been undone since. That holds for the next 24 rulings on the player."""

    @model_validator(mode="after")
    def _has_its_actions_fields(self) -> Self:
        fields = _FIELDS.get(self.action, ("player_id",))
        if fields[0] not in self.model_fields_set:
            raise Invalid((fields[0], f"is required for {self.action}"))
        if extra := self.model_fields_set - {*fields, "action", "note", "idempotency_key"}:
            raise Invalid(*((name, f"does not go with {self.action}") for name in sorted(extra)))
        return self


class Undo(Input):
    note: Note = ""
