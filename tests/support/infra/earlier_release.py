"""An earlier release, deployed from its own source, with something of each kind stored in it."""

import os
import subprocess
import tarfile
from typing import NamedTuple

import httpx

from infra.paths import ROOT
from tests.support.api.client import TWO_MINES, Guest, Retrying, expect
from tests.support.api.matches import create
from tests.support.games.deduction import ranked_win
from tests.support.local.server import eventually

LAST_RELEASE = "ed374c1"
# CloudFormation's names for what an upgrade must not replace.
KEPT = (
    "ApiGatewayV2::Api",
    "ApiGatewayV2::Route",
    "Cognito::UserPool",
    "DynamoDB::Table",
    "Lambda::EventSourceMapping",
    "SecretsManager::Secret",
)


class Earlier(NamedTuple):
    outputs: dict
    session: dict
    game: dict
    replay: dict
    entry: dict
    stats: dict
    match: dict
    """A private match that waits for its second player."""
    resources: dict
    """The physical ids of each kind in KEPT."""


def deploy_and_play(deployment, commit):
    source = deployment.emulator.folder / "earlier"
    archive = source.with_suffix(".tar")
    command = ["git", "archive", "-o", archive, commit]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, f"This test needs a clone with its history: {done.stderr}"
    with tarfile.open(archive) as files:
        files.extractall(source, filter="data")
    (source / ".tools").symlink_to(ROOT / ".tools")
    packages = [source / name for name in ("shared", "functions", "apps")]
    deployment.deploy(cwd=source, variables={"PYTHONPATH": os.pathsep.join(map(str, packages))})

    url = deployment.emulator.gateway_url(deployment.outputs["ApiUrl"])
    with httpx.Client(base_url=url, transport=Retrying(), timeout=60) as http:
        guest = Guest(http, "Veteran")
        game = guest.play(guest.start(layout=TWO_MINES), ("reveal", 2, 0))
        win = ranked_win(guest)
        board = "/v1/leaderboards/beginner/me"
        entry = eventually(lambda: expect(guest.get(board, mode="no_guess"))["me"])
        replay = expect(guest.get(f"/v1/games/{win['id']}/replay"))
        stored = (game, replay, entry, guest.stats(), create(guest))
    resources = {kind: deployment.resources(kind) for kind in KEPT}
    return Earlier(deployment.outputs, guest.session, *stored, resources)
