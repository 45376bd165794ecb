"""A function that reads a table's stream, and the queue for what it cannot process."""

from __future__ import annotations

from aws_cdk import Duration
from aws_cdk import aws_cognito as cognito
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_lambda_event_sources as sources
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from infra.functions.function import allow
from infra.functions.handlers import Handlers
from infra.nag import suppress_nag
from infra.storage.tables import Tables
from minesweeper.api.streams.workers import Worker
from minesweeper.service.settings import USER_POOL_VARIABLE

RETRIES = 10
# A stream forgets after 24 hours, silently. Giving up sooner leaves a dead letter and an alarm.
MAX_RECORD_AGE_HOURS = 12
TIMEOUT_SECONDS = 180


class StreamWorker(Construct):
    def __init__(
        self, scope: Construct, worker: Worker, handlers: Handlers, tables: Tables
    ) -> None:
        super().__init__(scope, worker.name.title())
        self.name = worker.name
        self.row = worker
        self.function = handlers.add(
            worker.name,
            worker.module,
            f"Reads the stream of the {worker.source.name} table",
            worker.grants,
            seconds=TIMEOUT_SECONDS,
        )
        self.dead_letters = sqs.Queue(
            self,
            "DeadLetters",
            retention_period=Duration.days(14),
            encryption=sqs.QueueEncryption.SQS_MANAGED,
            enforce_ssl=True,
        )
        self.function.add_event_source(
            sources.DynamoEventSource(
                tables[worker.source],
                # LATEST can miss what is written while the mapping is being made.
                starting_position=lambda_.StartingPosition.TRIM_HORIZON,
                filters=[lambda_.FilterCriteria.filter(pattern) for pattern in worker.filters],
                batch_size=worker.batch_size,
                parallelization_factor=worker.parallel_batches,
                report_batch_item_failures=True,
                bisect_batch_on_error=True,
                retry_attempts=RETRIES,
                max_record_age=Duration.hours(MAX_RECORD_AGE_HOURS),
                on_failure=sources.SqsDlq(self.dead_letters),
            )
        )
        suppress_nag(self.dead_letters, "SQS3", "This is the dead-letter queue.")
        assert self.function.role
        suppress_nag(
            self.function.role, "IAM5[Resource::*]", "ListStreams takes no narrower resource."
        )

    def allow_deleting_users(self, pool: cognito.UserPool) -> None:
        self.function.add_environment(USER_POOL_VARIABLE, pool.user_pool_id)
        # Listing finds the user of an older binding, which holds only a hash.
        actions = ["cognito-idp:AdminDeleteUser", "cognito-idp:ListUsers"]
        self.function.add_to_role_policy(allow(actions, pool.user_pool_arn))
