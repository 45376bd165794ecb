"""One stage of the platform."""

from __future__ import annotations

from pathlib import Path

from aws_cdk import App, Aws, CfnOutput, IStackSynthesizer, Stack, Tags

from infra.api.accounts import identity_provider
from infra.api.http import HttpApi
from infra.api.socket import SocketApi
from infra.functions.assets import make_staged_assets_readable, salt_asset_hashes
from infra.functions.handlers import Handlers
from infra.functions.layer_build import Machine
from infra.functions.route_functions import add_route_functions
from infra.functions.worker import StreamWorker
from infra.monitoring.alarms import Alarms
from infra.monitoring.budget import add_budget
from infra.monitoring.dashboard import Dashboard
from infra.settings import STAGE_TAG, StackSettings
from infra.spending.daily_limit import DailyLimit
from infra.storage.signing_secret import SigningSecret
from infra.storage.tables import Tables
from infra.web.release import WebRelease
from infra.web.website import Website
from minesweeper.api.functions import ROUTE_FUNCTIONS
from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.settings import (
    HOLD_UNDER_OUTPUT,
    HOLD_UNDER_VARIABLE,
    SOCKET_URL_VARIABLE,
    USER_POOL_OUTPUT,
)
from minesweeper.service.spending.settings import GUARD_OUTPUT
from minesweeper.storage.dynamo.schema import TABLES


class MinesweeperStack(Stack):
    def __init__(
        self,
        app: App,
        settings: StackSettings,
        machine: Machine = "aarch64",
        synthesizer: IStackSynthesizer | None = None,
    ) -> None:
        super().__init__(
            app,
            settings.stack_name,
            description="Online Minesweeper: API, storage, accounts and web client",
            synthesizer=synthesizer,
        )
        salt_asset_hashes(self)
        Tags.of(self).add(STAGE_TAG, settings.stage)
        tables = Tables(self, settings)
        secret = SigningSecret(self, settings)
        handlers = Handlers(self, settings, machine, tables, secret.arn)
        workers = [StreamWorker(self, worker, handlers, tables) for worker in WORKERS]

        site = Website(self, settings)
        provider = identity_provider(self, settings, site.origins)
        functions = add_route_functions(handlers, settings, provider)
        api = HttpApi(self, settings, functions, provider, site.origins)
        socket = SocketApi(self, settings, functions)
        for function in ROUTE_FUNCTIONS:
            if any(route.needs_socket_url for route in function.routes):
                functions[function.name].add_environment(SOCKET_URL_VARIABLE, socket.url)
        for worker in workers:
            if provider.pool and worker.row.deletes_users:
                worker.allow_deleting_users(provider.pool)
            if worker.row.needs_hold_times:
                worker.function.add_environment(HOLD_UNDER_VARIABLE, settings.hold_under)
            if worker.row.pushes:
                socket.allow_pushes(worker.function)
        origins = [_api_origin_for_pages(settings, api), socket.origin, *provider.origins]
        site.add_response_headers(origins)
        # A new page may call routes that are new too, so all that is declared above goes first.
        backend = self.node.children
        WebRelease(self, settings, site, api.url).files.node.add_dependency(*backend)

        alarms = Alarms(self, settings, api, socket, tables, workers)
        limit = DailyLimit(
            self, settings, handlers, tables, (api, socket), workers, provider.pool, alarms.topic
        )
        dashboard = Dashboard(self, settings, api, socket, tables, workers, alarms)
        if settings.monthly_budget and settings.alarm_email:
            add_budget(self, settings.monthly_budget, settings.alarm_email)

        outputs = {
            "WebUrl": site.url,
            "ApiUrl": api.url,
            "SocketUrl": socket.url,
            "WebDnsTarget": site.host if settings.web_domain else None,
            "ApiDnsTarget": api.dns_target,
            "DashboardUrl": dashboard.url,
            "AlarmTopic": alarms.topic.topic_arn,
            GUARD_OUTPUT: limit.guard.function_name,
            "SigningSecret": secret.arn,
            HOLD_UNDER_OUTPUT: settings.hold_under,
            USER_POOL_OUTPUT: provider.pool.user_pool_id if provider.pool else None,
            **{table.output: tables[table].table_name for table in TABLES},
            **{f"{w.name.title()}DeadLetters": w.dead_letters.queue_url for w in workers},
        }
        for name, value in outputs.items():
            if value:
                CfnOutput(self, name, value=value)
        make_staged_assets_readable(Path(app.outdir))


def _api_origin_for_pages(settings: StackSettings, api: HttpApi) -> str:
    """A list of CORS origins makes the API depend on the site, so this must not refer back."""
    if settings.allows_any_origin or settings.api_domain:
        return api.url
    return f"https://*.execute-api.{Aws.REGION}.{Aws.URL_SUFFIX}"
