"""One stage of the platform."""

from __future__ import annotations

from pathlib import Path

from aws_cdk import App, Aws, CfnOutput, IStackSynthesizer, Stack

from infra.api.accounts import identity_provider
from infra.api.http import Api
from infra.api.socket import SocketApi
from infra.functions.assets import make_staged_assets_readable, salt_asset_hashes
from infra.functions.consumer import Consumer
from infra.functions.handlers import Handlers
from infra.functions.layer_build import Machine
from infra.monitoring.alarms import Alarms
from infra.monitoring.budget import add_budget
from infra.monitoring.dashboard import Dashboard
from infra.settings import StackSettings
from infra.storage.signing_secret import SigningSecret
from infra.storage.tables import Tables
from infra.web.release import WebRelease
from infra.web.website import Website
from minesweeper.api.routes import ROUTES
from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.settings import HOLD_UNDER_OUTPUT, USER_POOL_OUTPUT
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
        tables = Tables(self, settings)
        secret = SigningSecret(self, settings)
        handlers = Handlers(self, settings, machine, tables, secret.arn)
        consumers = [Consumer(self, worker, handlers, tables) for worker in WORKERS]

        site = Website(self, settings)
        provider = identity_provider(self, settings, site.origins)
        for consumer in consumers:
            if provider.pool and consumer.worker.deletes_users:
                consumer.allow_deleting_users(provider.pool)
        api = Api(self, settings, handlers, provider, site.origins)
        socket = SocketApi(self, settings, handlers, api.functions)
        for route in ROUTES:
            if route.needs_socket_url:
                socket.tell_url(api.functions[route.name])
        for consumer in consumers:
            if consumer.worker.pushes:
                socket.allow_pushes(consumer.function)
        site.send_headers([_api_origin_for_pages(settings, api), socket.origin, *provider.origins])
        # A new page may call routes that are new too, so all that is declared above goes first.
        served = self.node.children
        WebRelease(self, settings, site, api.url).files.node.add_dependency(*served)

        alarms = Alarms(self, settings, api, socket, tables, consumers)
        dashboard = Dashboard(self, settings, api, socket, tables, consumers, alarms)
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
            "SigningSecret": secret.arn,
            HOLD_UNDER_OUTPUT: settings.hold_under,
            USER_POOL_OUTPUT: provider.pool.user_pool_id if provider.pool else None,
            **{table.output: tables[table].table_name for table in TABLES},
            **{f"{c.name.title()}DeadLetters": c.dead_letters.queue_url for c in consumers},
        }
        for name, value in outputs.items():
            if value:
                CfnOutput(self, name, value=value)
        make_staged_assets_readable(Path(app.outdir))


def _api_origin_for_pages(settings: StackSettings, api: Api) -> str:
    """With a list of origins the API names the site, so the site cannot name the API in turn."""
    if settings.allows_any_origin or settings.api_domain:
        return api.url
    return f"https://*.execute-api.{Aws.REGION}.{Aws.URL_SUFFIX}"
