import os
from contextlib import nullcontext

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

# Before anything imports boto3: no test may use a real profile or leave loopback.
for name in [name for name in os.environ if name.startswith("AWS_") and name != "AWS_CA_BUNDLE"]:
    del os.environ[name]
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    AWS_EC2_METADATA_DISABLED="true",
    CDK_DISABLE_CLI_TELEMETRY="true",
    CDK_DISABLE_VERSION_CHECK="true",
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis also draws on the literals of whichever modules happen to be loaded, so its examples
# would depend on which tests ran before. It has no setting for this.
providers._get_local_constants = lambda: providers._local_constants

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
def site():
    from tests.support.api.site import Site

    return Site()


@pytest.fixture
def ada(site):
    return site.guest("Ada")


@pytest.fixture
def bob(site):
    return site.guest("Bob")


@pytest.fixture
def admin(site, monkeypatch):
    """Runs `minesweeper admin` on the site, and gives its output."""
    from typer.testing import CliRunner

    from minesweeper_app.cli import app
    from minesweeper_app.commands.admin_target import Target

    monkeypatch.setattr(Target, "_open", lambda *_, **__: nullcontext(site.backend))

    def run(*words, exit_code=0, typed=None):
        words = ["admin", *map(str, words)]
        result = CliRunner().invoke(app, words, input=typed, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run
