"""A stage on the emulator, worked with the commands that an operator would type."""

import base64
import hashlib
import json
import secrets
import shlex
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import httpx

from infra.paths import ROOT
from tests.support.infra.ministack import ACCOUNT, REGION
from tests.support.infra.templates import handler_of

STAGE = "acceptance"
APP = shlex.join([sys.executable, "-m", "tests.acceptance.emulator_app"])
PASSWORD = "a long enough phrase"


class Deployment:
    def __init__(self, emulator):
        self.emulator = emulator
        self.assembly = emulator.folder / "cdk.out"
        # Without the stages that an operator has set up in cdk.json.
        self.settings = {"stage": STAGE, "stages": ""}
        self.outputs = {}
        self.earlier = None
        """What was stored under the release that the stage began as."""

    def run(self, *command, cwd=ROOT, **variables):
        done = subprocess.run(
            command,
            cwd=cwd,
            env=self.emulator.environment | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, (done.stdout + done.stderr)[-8000:]
        return done.stdout

    def python(self, module, *arguments, **variables):
        return self.run(sys.executable, "-m", module, *arguments, **variables)

    def admin(self, *arguments):
        return self.python("minesweeper_app", "admin", "--stage", STAGE, *arguments)

    def cdk(self, *arguments, cwd=ROOT, **variables):
        cli = ROOT / "node_modules" / ".bin" / "cdk"
        # CDK's own template checks are half of a synth's time, and tests/infra runs them.
        self.run(cli, *arguments, "--no-notices", cwd=cwd, CDK_VALIDATION="false", **variables)

    def bootstrap(self):
        # Away from cdk.json, which would make it synthesize the app for nothing.
        self.cdk("bootstrap", f"aws://{ACCOUNT}/{REGION}", cwd=self.emulator.folder)

    def deploy(self, *flags, cwd=ROOT, variables=None, **settings):
        """Settings stay for later deploys, as they would in cdk.json."""
        self.settings |= settings
        context = [f"--context={name}={value}" for name, value in self.settings.items()]
        outputs = self.emulator.folder / "outputs.json"
        files = ("--app", APP, "--output", self.assembly, "--outputs-file", outputs)
        self.cdk(
            "deploy",
            "--require-approval=never",
            *files,
            *context,
            *flags,
            cwd=cwd,
            **variables or {},
        )
        self.outputs = json.loads(outputs.read_text())[f"Minesweeper-{STAGE}"]

    def destroy(self):
        self.cdk("destroy", "--force", "--app", self.assembly)

    def resources(self, kind):
        pages = self.emulator.client("cloudformation").get_paginator("list_stack_resources")
        found = pages.paginate(StackName=f"Minesweeper-{STAGE}").search("StackResourceSummaries")
        return [r["PhysicalResourceId"] for r in found if r["ResourceType"] == f"AWS::{kind}"]

    def function(self, name):
        pages = self.emulator.client("lambda").get_paginator("list_functions").paginate()
        functions = pages.search("Functions")
        [found] = [f for f in functions if f["Handler"] == handler_of(name)]
        return found

    def make_cold(self, name):
        """A change of configuration retires a function's instances, and all that they remember."""
        function = self.function(name)
        variables = function["Environment"]["Variables"] | {"NONCE": secrets.token_hex(4)}
        self.emulator.client("lambda").update_function_configuration(
            FunctionName=function["FunctionName"], Environment={"Variables": variables}
        )

    def log_of(self, name):
        group = self.function(name)["LoggingConfig"]["LogGroup"]
        pages = self.emulator.client("logs").get_paginator("filter_log_events")
        return "\n".join(pages.paginate(logGroupName=group).search("events[].message"))


class Person:
    """Signs up at the user pool, then in as the web client does: discovery, code flow, PKCE."""

    def __init__(self, deployment, provider):
        self.deployment, self.client_id = deployment, provider["client_id"]
        self.pool = provider["issuer"].rpartition("/")[2]
        self.email = f"{secrets.token_hex(4)}@example.com"
        cognito = deployment.emulator.client("cognito-idp")
        cognito.sign_up(ClientId=self.client_id, Username=self.email, Password=PASSWORD)
        cognito.admin_confirm_sign_up(UserPoolId=self.pool, Username=self.email)

    def id_token(self):
        verifier = secrets.token_urlsafe(48)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
        us = {"client_id": self.client_id, "redirect_uri": self.deployment.outputs["WebUrl"] + "/"}
        request = us | {
            "response_type": "code",
            "scope": "openid",
            "code_challenge": challenge.decode().rstrip("="),
            "code_challenge_method": "S256",
        }
        with httpx.Client(base_url=self.deployment.emulator.url, timeout=60) as browser:
            endpoints = browser.get(f"/{self.pool}/.well-known/openid-configuration").json()
            browser.get(endpoints["authorization_endpoint"], params=request).raise_for_status()
            form = request | {"username": self.email, "password": PASSWORD}
            back = urlsplit(browser.post("/login", data=form).headers["location"])
            exchange = us | {
                "grant_type": "authorization_code",
                "code": parse_qs(back.query)["code"][0],
                "code_verifier": verifier,
            }
            return browser.post(endpoints["token_endpoint"], data=exchange).json()["id_token"]
