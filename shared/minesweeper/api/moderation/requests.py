"""What the routes for reports and moderators take."""

from typing import Annotated, Self

from pydantic import model_validator
from pydantic_core import core_schema

from minesweeper.api.fields import BOOLEAN, FieldType, cleaned, one_of
from minesweeper.api.players.requests import NAME
from minesweeper.api.requests import Input, Limit, OptionalOpaque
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
    """`game_id` names one of the player's wins."""

    player_id: Annotated[str, _ID]
    game_id: OptionalId = None
    reason: Annotated[ReportReason, one_of(ReportReason)]
    note: Note = ""


class QueueQuery(Input):
    kind: Annotated[QueueKind | None, one_of(QueueKind)] = None
    limit: Limit = 20
    cursor: OptionalOpaque = None


class PlayerSearch(Input):
    q: Annotated[str, _text("a player's id, or the start of a name", MAX_NAME_BYTES)]
    limit: Limit = 20
    cursor: OptionalOpaque = None


class PlayerGamesQuery(Input):
    limit: Limit = 20
    cursor: OptionalOpaque = None


class LogQuery(Input):
    player_id: OptionalId = None
    limit: Limit = 20
    cursor: OptionalOpaque = None


class NewRuling(Input):
    """`approve` and `remove` take `game_ids`; the other actions take `player_id`.

    Without `overrule`, a win that has the opposite ruling is skipped. `rename` without a `name`
    gives a generated one. `dismiss` closes the reports with this `reason` and `game_id`, or all.
    A repeat with the same `idempotency_key` gets the first one's rulings, and makes none.
    """

    action: Annotated[RulingAction, one_of(_ACTIONS)]
    game_ids: Annotated[list[str] | None, _IDS] = None
    overrule: Annotated[bool, BOOLEAN] = False
    player_id: OptionalId = None
    name: Annotated[str | None, NAME] = None
    reason: Annotated[ReportReason | None, one_of(ReportReason)] = None
    game_id: OptionalId = None
    note: Note = ""
    idempotency_key: Annotated[str | None, _text("a string of 1 to 128 characters", 128)] = None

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
