import json
import os
import subprocess

import pytest

from infra.paths import ROOT
from tests.support.infra.templates import Template

CERTIFICATE = "arn:aws:acm:{}:111122223333:certificate/0a1b2c3d"


@pytest.fixture(scope="session")
def prod(tmp_path_factory):
    """What `npx cdk synth` makes with no settings, no credentials and a strict umask."""
    folder = tmp_path_factory.mktemp("prod")
    environment = {k: v for k, v in os.environ.items() if not k.endswith(("_KEY", "_KEY_ID"))}
    done = subprocess.run(
        # A stage that an operator has set up in cdk.json would not show the defaults.
        ["npx", "cdk", "synth", "--quiet", "--no-notices", "-c", "stages=", "-o", folder / "out"],
        cwd=ROOT,
        env=environment | {"CDK_HOME": str(folder / "home")},
        capture_output=True,
        text=True,
        umask=0o027,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "alarms will be mailed to nobody" in done.stderr
    return Template(folder / "out")


@pytest.fixture(scope="session")
def synthesize(tmp_path_factory):
    # Imported late: it starts Node, which the workers that run no such test are spared.
    from aws_cdk import App

    from infra.app import add_stack

    def run(settings):
        folder = tmp_path_factory.mktemp("assembly")
        flags = json.loads((ROOT / "cdk.json").read_text())["context"]
        app = App(outdir=str(folder), context={**flags, "stages": {}, **settings})
        add_stack(app)
        app.synth()
        return Template(folder)

    return run


@pytest.fixture(scope="session")
def branded(synthesize):
    """A stage with domains of its own, and every other setting that goes with a user pool."""
    return synthesize(
        {
            "stage": "live",
            "allowed_origins": "https://fans.example.org",
            "throttle": "200",
            "route_throttles": '{"POST /v1/games": 30}',
            "alarm_email": "ops@example.com",
            "monthly_budget": "40",
            "alarm_requests_per_hour": "900000",
            "public_read_throttle": "35",
            "set_gateway_log_role": "false",
            "log_retention_days": "90",
            "callback_urls": "sweeper://signed-in",
            "api_domain": "api.example.com",
            "api_certificate": CERTIFICATE.format("eu-west-1"),
            "web_domain": "example.com",
            "web_certificate": CERTIFICATE.format("us-east-1"),
            "restored": "20270103T120000",
        }
    )


@pytest.fixture(scope="session")
def trial(synthesize):
    """A disposable stage, closed for now, on the operator's own issuer."""
    return synthesize(
        {
            "stage": "trial",
            "disposable": "true",
            "throttle": "0",
            "route_throttles": {"POST /v1/games": 30},
            "allowed_origins": "http://localhost:5173",
            "issuer": "https://id.example.com/realms/games",
            "client_id": "sweeper",
            "issuer_origins": "https://tokens.example.com",
        }
    )


@pytest.fixture(params=["prod", "branded", "trial"])
def any_stage(request):
    return request.getfixturevalue(request.param)
