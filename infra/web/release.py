"""Puts the web client in its bucket on every deploy that changes it.

CDK's BucketDeployment would do, but it brings the whole AWS CLI and a role with wildcard actions,
and the acceptance test's emulator cannot run it.
"""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from aws_cdk import CfnResource, CustomResource, Duration, FileSystem, Stack
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.functions.function import Function, allow
from infra.nag import suppress_nag
from infra.settings import StackSettings
from infra.web.bundle import bundle
from infra.web.website import Website

HANDLER = Path(__file__).with_name("publish_site.py")


class WebRelease(Construct):
    def __init__(
        self, scope: Construct, settings: StackSettings, site: Website, api_url: str
    ) -> None:
        super().__init__(scope, "WebRelease")
        bucket, distribution = site.bucket, site.distribution
        with tempfile.TemporaryDirectory() as package:
            shutil.copy(HANDLER, package)
            bundle(Path(package, "site"))
            release = FileSystem.fingerprint(package)
            publisher = Function(
                self,
                "Publisher",
                settings,
                description="Uploads the web client during a deploy",
                code=lambda_.Code.from_asset(package),
                handler=f"{HANDLER.stem}.handler",
                seconds=240,
                statements=[
                    allow(["s3:ListBucket"], bucket.bucket_arn),
                    allow(["s3:PutObject", "s3:DeleteObject"], bucket.arn_for_objects("*")),
                    allow(["cloudfront:CreateInvalidation"], distribution.distribution_arn),
                ],
            )
        self.files = CustomResource(
            self,
            "Files",
            resource_type="Custom::WebRelease",
            service_token=publisher.function.function_arn,
            service_timeout=Duration.minutes(5),
            properties={
                "Bucket": bucket.bucket_name,
                "Distribution": distribution.distribution_id,
                "ApiUrl": api_url,
                "Release": release,
            },
        )
        assert isinstance(bucket.node.default_child, CfnResource)
        stack = Stack.of(self)
        objects = f"<{stack.resolve(stack.get_logical_id(bucket.node.default_child))}.Arn>/*"
        suppress_nag(publisher, f"IAM5[Resource::{objects}]", "It writes every file of the site.")
