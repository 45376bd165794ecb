"""The shared layer, and the functions that run on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from aws_cdk import AssetHashType, IgnoreMode
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.functions.function import RUNTIME, Function, allow, construct_id
from infra.functions.layer_build import Machine, build_layer
from infra.paths import FUNCTIONS
from infra.settings import StackSettings
from infra.storage.tables import Tables
from minesweeper.api.grants import Grant
from minesweeper.service.settings import SECRET_VARIABLE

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
        name: str,
        module: str,
        description: str,
        grants: Sequence[Grant],
        *,
        seconds: int,
        imports: Sequence[str] = (),
        needs_key: bool = False,
        environment: Mapping[str, str] | None = None,
        statements: Sequence[iam.PolicyStatement] = (),
    ) -> lambda_.Function:
        """Its code is `module` and the handlers that it `imports`, and no other."""
        statements = [*map(self._statement, _merged(grants)), *statements]
        variables = {
            "POWERTOOLS_SERVICE_NAME": self._settings.service_name,
            **{grant.table.variable: self._tables[grant.table].table_name for grant in grants},
            **(environment or {}),
        }
        if needs_key:
            statements.append(allow(["secretsmanager:GetSecretValue"], self._secret_arn))
            variables[SECRET_VARIABLE] = self._secret_arn
        return Function(
            self,
            construct_id(name),
            self._settings,
            description=description,
            code=code_of(module, *imports),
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
        statement = allow([f"dynamodb:{action}" for action in grant.actions], arn)
        if grant.key_prefix:
            keys = {"dynamodb:LeadingKeys": [f"{grant.key_prefix}*"]}
            statement.add_condition("ForAllValues:StringLike", keys)
        return statement


def _merged(grants: Sequence[Grant]) -> list[Grant]:
    """One grant for each table or index: a role's policies may hold 10 KB in all."""
    actions: dict[Grant, set[str]] = {}
    for grant in grants:
        actions.setdefault(grant._replace(actions=()), set()).update(grant.actions)
    return [grant._replace(actions=tuple(sorted(names))) for grant, names in actions.items()]


def code_of(*modules: str) -> lambda_.Code:
    included = [PACKAGE, f"{PACKAGE}/__init__.py"]
    for module in modules:
        subject, name = module.split(".")
        folder = f"{PACKAGE}/{subject}"
        if not (FUNCTIONS / folder / f"{name}.py").is_file():
            raise FileNotFoundError(f"The handler {PACKAGE}.{module} is needed, but has no file")
        included += [folder, f"{folder}/__init__.py", f"{folder}/{name}.py"]
    return lambda_.Code.from_asset(
        str(FUNCTIONS),
        exclude=["*", *(f"!/{path}" for path in included)],
        ignore_mode=IgnoreMode.GIT,
    )
