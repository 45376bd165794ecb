"""The shared layer, and the making of a function for each handler that runs on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from aws_cdk import AssetHashType, IgnoreMode
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.functions.function import RUNTIME, Function, allow
from infra.functions.layer_build import Machine, build_layer
from infra.paths import FUNCTIONS
from infra.settings import StackSettings
from infra.storage.tables import Tables
from minesweeper.api.grants import Grant
from minesweeper.service.settings import HOLD_UNDER_VARIABLE, SECRET_VARIABLE
from minesweeper.storage.dynamo.schema import GAMES

PACKAGE = "minesweeper_functions"


class Handlers(Construct):
    def __init__(
        self,
        scope: Construct,
        settings: StackSettings,
        machine: Machine,
        tables: Tables,
        secret_arn: str,
    ) -> None:
        super().__init__(scope, "Handlers")
        self._settings = settings
        self._tables = tables
        self._secret_arn = secret_arn
        self._architecture = (
            lambda_.Architecture.ARM_64 if machine == "aarch64" else lambda_.Architecture.X86_64
        )
        built = build_layer(machine)
        self._layer = lambda_.LayerVersion(
            self,
            "Layer",
            layer_version_name=settings.service_name,
            code=lambda_.Code.from_asset(
                str(built.path), asset_hash=built.digest, asset_hash_type=AssetHashType.CUSTOM
            ),
            compatible_runtimes=[RUNTIME],
            compatible_architectures=[self._architecture],
        )

    def add(
        self,
        module: str,
        description: str,
        grants: Sequence[Grant],
        *,
        seconds: int,
        needs_key: bool = False,
        environment: Mapping[str, str] | None = None,
    ) -> lambda_.Function:
        """The function is told only of what it may use."""
        statements = [self._statement(grant) for grant in grants]
        variables = {
            "POWERTOOLS_SERVICE_NAME": self._settings.service_name,
            **{grant.table.variable: self._tables[grant.table].table_name for grant in grants},
            **(environment or {}),
        }
        if any(grant.table is GAMES and "PutItem" in grant.actions for grant in grants):
            variables[HOLD_UNDER_VARIABLE] = self._settings.hold_under
        if needs_key:
            statements.append(allow(["secretsmanager:GetSecretValue"], self._secret_arn))
            variables[SECRET_VARIABLE] = self._secret_arn
        return Function(
            self,
            module.partition(".")[2].title().replace("_", ""),
            self._settings,
            description=description,
            code=_only_module(module),
            handler=f"{PACKAGE}.{module}.handler",
            seconds=seconds,
            statements=statements,
            architecture=self._architecture,
            layers=[self._layer],
            environment=variables,
        ).function

    def _statement(self, grant: Grant) -> iam.PolicyStatement:
        arn = self._tables[grant.table].table_arn
        if grant.on_index:
            assert grant.table.index
            arn += f"/index/{grant.table.index.name}"
        return allow([f"dynamodb:{action}" for action in grant.actions], arn)


def _only_module(module: str) -> lambda_.Code:
    subject, name = module.split(".")
    folder = f"{PACKAGE}/{subject}"
    files = [PACKAGE, f"{PACKAGE}/__init__.py", folder, f"{folder}/__init__.py"]
    if not (FUNCTIONS / folder / f"{name}.py").is_file():
        raise FileNotFoundError(f"The handler {PACKAGE}.{name} is declared, but has no file")
    return lambda_.Code.from_asset(
        str(FUNCTIONS),
        exclude=["*", *(f"!/{path}" for path in files), f"!/{folder}/{name}.py"],
        ignore_mode=IgnoreMode.GIT,
    )
