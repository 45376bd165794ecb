"""What the routes for reports and moderators take."""

from typing import Annotated, Self

from pydantic import model_validator
from pydantic_core import core_schema

from minesweeper.api.fields import BOOLEAN, FieldType, cleaned, one_of
from minesweeper.api.players.requests import NAME
from minesweeper.api.requests import Input, Limit, PageCursor
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.service.errors import Invalid
from minesweeper.service.moderation.actor import MAX_NOTE_LENGTH, clean_note
from minesweeper.service.players.names import MAX_NAME_BYTES
from minesweeper.storage.moderation.log import ROLE_ACTIONS, RulingAction
from minesweeper.storage.moderation.queue import QueueKind
from minesweeper.storage.moderation.reports import ReportReason
from minesweeper.storage.moderation.target_id import TargetId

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
# Besides the note and the key: the fields that an action needs, and those that it may have.
_ON_WINS = ({"game_ids"}, {"overrule"})
_ON_A_DUEL = ({"match_id"}, {"overrule"})
_ON_A_RATING = ({"player_id", "difficulty"}, {"overrule"})
_OPTIONS = {RulingAction.RENAME: {"name"}, RulingAction.DISMISS: {"reason", "game_id", "match_id"}}


def _target_of(game_id: str | None, match_id: str | None) -> TargetId:
    if game_id and match_id:
        raise Invalid(("match_id", "does not go with game_id"))
    return TargetId(game_id or "", match_id or "")


class NewReport(Input):
    player_id: Annotated[str, _ID]
    """The player who is reported."""
    game_id: OptionalId = None
    """One of that player's wins. It is ignored with the reason `name`."""
    match_id: OptionalId = None
    """In place of `game_id`: a match in which that player has a seat. The report keeps the name
    that they had there."""
    reason: Annotated[ReportReason, one_of(ReportReason)]
    note: Note = ""

    @property
    def seen_in(self) -> TargetId:
        return _target_of(self.game_id, self.match_id)


class QueueQuery(Input):
    kind: Annotated[QueueKind | None, one_of(QueueKind)] = None
    """Only items of this kind. Without it, all."""
    limit: Limit = 20
    cursor: PageCursor = None


class PlayerSearch(Input):
    q: Annotated[str, _text("a player's id, or the start of a name", MAX_NAME_BYTES)]
    """A player's id, the start of any word of a name, or a name and its tag (`Sam #k5xw2`).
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
    """`approve` and `remove` take `game_ids` for wins, `match_id` for a duel, or `player_id` and
    `difficulty` for a rating. The other actions take `player_id`."""

    action: Annotated[RulingAction, one_of(_ACTIONS)]
    """One of:

    - `approve`: sets aside a hold, the review's suspicions or a removal, and shows the win as
      verified. It rates a duel as played, and lets a rating on the ladder.
    - `remove`: unranks a win. The player's next best takes its place. It rates a duel as its
      winner's loss, and keeps a rating off the ladder.
    - `ban`, `unban`: unranks all of a player's wins, past and future, or ends that. A ban also
      bars rated duels, and gives back, once, the points lost to them in the last 30 days.
    - `trust`, `untrust`: stops holding their wins, duels and ratings, or ends that.
    - `rename`, `unlock_name`: gives a name that the player cannot change, or lets them again.
    - `dismiss`: closes reports, up to 50 items of the queue at a time, and changes nothing else.
    """
    game_ids: Annotated[list[str] | None, _IDS] = None
    """The wins to `approve` or `remove`."""
    overrule: Annotated[bool, BOOLEAN] = False
    """Without it, a win that has the opposite ruling is skipped, and a duel or rating refused."""
    match_id: OptionalId = None
    """The duel to `approve` or `remove`. For `dismiss`: close only the reports about this match."""
    difficulty: Annotated[Difficulty | None, one_of(PRESETS)] = None
    """With `player_id`: the rating to `approve` or `remove`."""
    player_id: OptionalId = None
    """For every action but those on wins and duels."""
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
    been undone since. That holds for the next 24 rulings on the player. For 7 days, the
    key with any other field changed gets 422."""

    @property
    def about(self) -> TargetId:
        return _target_of(self.game_id, self.match_id)

    @model_validator(mode="after")
    def _has_its_actions_fields(self) -> Self:
        given = self.model_fields_set
        if self.action not in (RulingAction.APPROVE, RulingAction.REMOVE):
            needed, optional = {"player_id"}, _OPTIONS.get(self.action, set())
        elif "match_id" in given:
            needed, optional = _ON_A_DUEL
        else:
            needed, optional = _ON_A_RATING if "difficulty" in given else _ON_WINS
        if missing := needed - given:
            raise Invalid(*((name, f"is required for {self.action}") for name in sorted(missing)))
        if extra := given - {*needed, *optional, "action", "note", "idempotency_key"}:
            raise Invalid(*((name, f"does not go with {self.action}") for name in sorted(extra)))
        return self


class Undo(Input):
    note: Note = ""
