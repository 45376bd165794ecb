"""An operator's settings, read from CDK context. docs/aws.md describes each one."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from difflib import get_close_matches
from string import digits
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from minesweeper.api.routes import ALL_ROUTES
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER, HoldTimes
from minesweeper.storage.dynamo.schema import Table

DEFAULT_STAGE = "prod"
DEFAULT_DAILY_LIMIT = 25
STAGE_TAG = "minesweeper:stage"
# AWS's default, in units a second on one table.
TABLE_QUOTA = 40_000
# All that CloudWatch Logs accepts, up to a year.
RETENTION_DAYS = (1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365)

_STAGE = r"[a-z][a-z0-9-]{0,19}"
_STAGE_RULE = "1 to 20 lower-case letters, digits or hyphens, a letter first"
_LABEL = r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"
_HOST = rf"{_LABEL}(\.{_LABEL})*(:\d{{1,5}})?"
_CERTIFICATE = r"arn:aws[a-z-]*:acm:{region}:\d{{12}}:certificate/[\w-]+"


class BadSettings(Exception):
    """The message names each setting that is wrong, and what it should be."""


def _matching(pattern: str, expected: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise ValueError(f"should be {expected}")
        return text

    return AfterValidator(check)


def _from_text(value: Any) -> Any:
    """`-c` gives only text: JSON, or a list with commas."""
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith(("[", "{")):
        try:
            return json.loads(value)
        except ValueError as error:
            raise ValueError(f"should be valid JSON: {error}") from None
    return [part.strip() for part in value.split(",") if part.strip()]


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _hold_times(value: Any) -> str:
    """In the one form that the functions are given, from text, a list, an object or false."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        value = _from_text(value)
    if isinstance(value, dict):
        value = [f"{name}={seconds}" for name, seconds in value.items()]
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return str(HoldTimes.parse(None if value is None else text))


Stage = Annotated[str, _matching(_STAGE, _STAGE_RULE)]
Origin = Annotated[
    str,
    BeforeValidator(lambda text: text.lower().removesuffix("/") if isinstance(text, str) else text),
    _matching(rf"\*|https?://{_HOST}", "an origin with no path, such as https://example.com"),
]
SecureOrigin = Annotated[Origin, _matching("https://.*", "an https origin")]
Callback = Annotated[
    str,
    _matching(
        r"(http://(localhost|127\.0\.0\.1)(:\d+)?(/[^\s#]*)?|(?!http:)[a-z][a-z0-9+.-]*://[^\s#]+)",
        "an https URL, one of an app's own scheme, or http://localhost, with no fragment",
    ),
]
Issuer = Annotated[str, _matching(rf"https://{_HOST}(/[^\s?#]*)?", "an https URL with no query")]
Email = Annotated[str, _matching(r"[^@\s,]+@[^@\s,]+\.[^@\s,]+", "one email address")]
Domain = Annotated[
    str, _matching(rf"{_LABEL}(\.{_LABEL})+", "a lower-case host name, such as play.example.com")
]
Certificate = Annotated[
    str, _matching(_CERTIFICATE.format(region="[a-z0-9-]+"), "the ARN of an ACM certificate")
]
EdgeCertificate = Annotated[
    str,
    _matching(
        _CERTIFICATE.format(region="us-east-1"),
        "the ARN of an ACM certificate in us-east-1, the only region that CloudFront reads",
    ),
]
Restored = Annotated[str, _matching(r"\d{8}T\d{6}", "the label that `infra.restore` printed")]
Number = Annotated[int, BeforeValidator(_not_boolean)]
Rate = Annotated[Number, Field(ge=0, le=100_000)]
Positive = Annotated[Number, Field(ge=1)]
_TEXT = BeforeValidator(_from_text)


class StackSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    stage: Stage = DEFAULT_STAGE
    disposable: bool = False
    allowed_origins: Annotated[tuple[Origin, ...], _TEXT] = ("*",)
    daily_limit: Positive = DEFAULT_DAILY_LIMIT
    # Where these are None, they follow from the daily limit.
    daily_sign_ups: Annotated[Number, Field(ge=0)] | None = None
    table_read_units: Positive | None = None
    table_write_units: Positive | None = None
    throttle: Rate | None = None
    read_throttle: Rate | None = None
    public_read_throttle: Rate | None = None
    route_throttles: Annotated[dict[str, Rate], _TEXT] = {}
    alarm_email: Email | None = None
    alarm_requests_per_hour: Positive = 50_000
    monthly_budget: Positive | None = None
    socket_access_log: bool | None = None
    set_gateway_log_role: bool | None = None
    log_retention_days: Number = 30
    hold_under: Annotated[str, BeforeValidator(_hold_times)] = str(DEFAULT_HOLD_UNDER)
    callback_urls: Annotated[tuple[Callback, ...], _TEXT] = ()
    issuer: Issuer | None = None
    client_id: Annotated[str, _matching(r"\S+", "the client's id at the issuer")] | None = None
    issuer_origins: Annotated[tuple[SecureOrigin, ...], _TEXT] = ()
    api_domain: Domain | None = None
    api_certificate: Certificate | None = None
    web_domain: Domain | None = None
    web_certificate: EdgeCertificate | None = None
    restored: Restored | None = None

    @property
    def stack_name(self) -> str:
        return f"Minesweeper-{self.stage}"

    @property
    def service_name(self) -> str:
        return f"minesweeper-{self.stage}"

    @property
    def allows_any_origin(self) -> bool:
        return "*" in self.allowed_origins

    @property
    def sets_log_role(self) -> bool:
        """The role outlives its stage, so a disposable one never sets it."""
        return bool(self.set_gateway_log_role) and not self.disposable

    @property
    def logs_socket(self) -> bool:
        if self.socket_access_log is not None:
            return self.socket_access_log
        # An operator who turns the role off has one already, and wants the log through that.
        return self.sets_log_role or self.set_gateway_log_role is False

    def restored_table_name(self, table: Table) -> str | None:
        return f"{self.stack_name}-{table.name}-{self.restored}" if self.restored else None

    @field_validator("log_retention_days")
    @classmethod
    def _is_a_retention(cls, days: int) -> int:
        if days not in RETENTION_DAYS:
            raise ValueError(f"should be one of {', '.join(map(str, RETENTION_DAYS))}")
        return days

    @field_validator("route_throttles")
    @classmethod
    def _names_routes(cls, rates: dict[str, int]) -> dict[str, int]:
        keys = [route.key for route in ALL_ROUTES]
        if unknown := sorted(rates.keys() - set(keys)):
            raise ValueError(f"has no route {unknown[0]!r}; the routes are {', '.join(keys)}")
        return rates

    @model_validator(mode="after")
    def _check_combinations(self) -> Self:
        for pair in (
            ("issuer", "client_id"),
            ("api_domain", "api_certificate"),
            ("web_domain", "web_certificate"),
        ):
            for given, needed in (pair, pair[::-1]):
                if getattr(self, given) and not getattr(self, needed):
                    raise ValueError(f"{given} needs {needed}")
        if self.monthly_budget and not self.alarm_email:
            raise ValueError("monthly_budget needs alarm_email")
        if self.set_gateway_log_role and self.socket_access_log is False:
            raise ValueError("set_gateway_log_role is only for socket_access_log, which is off")
        if self.daily_sign_ups is not None and self.issuer:
            raise ValueError("daily_sign_ups is for the stack's user pool: limit your issuer's own")
        if self.issuer_origins and not self.issuer:
            raise ValueError("issuer_origins needs issuer")
        if self.callback_urls and self.issuer:
            raise ValueError("callback_urls is for the stack's user pool: set them at your issuer")
        if self.api_domain and self.api_domain == self.web_domain:
            raise ValueError("api_domain and web_domain should differ")
        return self


def read_settings(context: Mapping[str, Any]) -> StackSettings:
    """The stage's block under `stages`, overridden by top-level keys, which is what `-c` sets."""
    stage = context.get("stage", DEFAULT_STAGE)
    stages = context.get("stages") or {}
    if not isinstance(stages, dict) or not all(isinstance(it, dict) for it in stages.values()):
        raise BadSettings("stages should map each stage's name to an object of settings")
    # CDK keeps its own keys here too, so an unknown key is refused only if it resembles a setting.
    given = {k: v for k, v in context.items() if k != "stages" and _closest_setting(k, cutoff=0.75)}
    try:
        block = stages.get(str(stage), {})
        settings = StackSettings.model_validate({**block, **given, "stage": stage})
    except ValidationError as error:
        raise BadSettings("\n".join(_describe(detail) for detail in error.errors())) from None
    _check_stage(settings.stage, stages, context)
    if settings.disposable and "disposable" in given and "stage" not in context:
        raise BadSettings(
            "disposable needs its stage named, as in -c stage=test: without one it would take the "
            f"protection off the tables of {DEFAULT_STAGE}"
        )
    return settings


def _check_stage(stage: str, stages: dict[str, Any], context: Mapping[str, Any]) -> None:
    """Refuses a name that may be a slip, by which a stage would lose its settings."""
    for name, block in stages.items():
        if not re.fullmatch(_STAGE, name):
            raise BadSettings(f"the name of stages.{name} should be {_STAGE_RULE}")
        if block.get("stage", name) != name:
            raise BadSettings(f"stages.{name} cannot set stage: rename the block instead")
    maps = [context, *(v for k, v in context.items() if k != "stages" and isinstance(v, dict))]
    if any(isinstance(it.get(stage), dict) for it in maps):
        raise BadSettings(f"the settings of {stage} should be under stages.{stage} in cdk.json")
    if stages.get(stage):
        return
    # Names that differ only in their numbers, such as test1 and test2, are meant to.
    others = [name for name in stages if name.rstrip(digits) != stage.rstrip(digits)]
    alike = get_close_matches(stage, others, cutoff=0.75)
    if stage not in stages and (alike or any(stages.values())):
        raise BadSettings(
            f"stage {stage} is not in cdk.json, which has {', '.join(stages)}. "
            f'If it is a new one, add "{stage}": {{}} to stages'
        )
    if twin := next((name for name in alike if stages[name]), None):
        raise BadSettings(
            f"stages.{stage} is empty, but stages.{twin} has settings. If that is a misspelling, "
            f'move them; if not, give {stage} one of its own, such as "disposable": false'
        )


def _closest_setting(name: str, cutoff: float) -> str | None:
    return next(iter(get_close_matches(name.lower(), StackSettings.model_fields, 1, cutoff)), None)


def _describe(detail: Mapping[str, Any]) -> str:
    message = detail["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if not detail["loc"]:
        return str(message)
    name = detail["loc"][0]
    if detail["type"] == "extra_forbidden":
        return f"{name} is not a setting; the nearest is {_closest_setting(name, cutoff=0)}"
    return f"{name} {message} (got {detail['input']!r})"
