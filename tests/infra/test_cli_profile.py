import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from infra.paths import ROOT
from infra.settings import StackSettings
from tests.infra.test_table_check import CLI, aws

pytestmark = pytest.mark.xdist_group("templates")


@pytest.mark.parametrize(
    ("options", "profile"),
    [(["--profile", "live"], "live"), (["--profile=live"], "live"), ([], None)],
)
def test_the_app_learns_the_profile_that_the_cli_was_given(tmp_path, options, profile):
    # It has no credentials, so the CLI calls nobody.
    (tmp_path / "config").write_text("[profile live]\nregion = eu-west-1\n")
    (tmp_path / "app.py").write_text("from infra.cli_profile import *\nexit(f'<{cli_profile()}>')")
    environment = {k: v for k, v in os.environ.items() if not k.endswith(("_KEY", "_KEY_ID"))}
    environment |= {"AWS_CONFIG_FILE": str(tmp_path / "config"), "CDK_HOME": str(tmp_path)}
    environment |= {"PYTHONPATH": str(ROOT)}
    command = [ROOT / "node_modules/.bin/cdk", "ls", "--no-notices", *options]
    command += ["--app", f"{sys.executable} app.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert f"<{profile}>" in done.stdout + done.stderr


def test_the_deployed_stack_is_read_with_that_profile(monkeypatch):
    # Imported late, as it starts Node.
    from infra import deployed

    monkeypatch.setattr(deployed, "cli_profile", lambda: "live")
    new_session = Mock(return_value=aws())
    deployed.read_deployed(StackSettings(), CLI, new_session)
    new_session.assert_called_once_with(profile_name="live", region_name="eu-west-1")
