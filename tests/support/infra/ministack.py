"""Runs ministack, an AWS emulator, on loopback with role enforcement on."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import boto3
import httpx

from tests.support.infra.tool_environment import install

ACCOUNT = "000000000000"
REGION = "us-east-1"
# The key that ministack takes for the account's root user.
KEY = "test"


@dataclass(frozen=True)
class Ministack:
    url: str
    folder: Path

    @property
    def environment(self):
        """For a process that is to take the emulator for AWS."""
        return os.environ | {
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": KEY,
            "AWS_REGION": REGION,
            "AWS_DEFAULT_REGION": REGION,
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ENDPOINT_URL_S3": self.url,
            "CDK_S3_FORCE_PATH_STYLE": "true",
            "CDK_HOME": str(self.folder / "cdk-home"),
        }

    def client(self, service, role=None):
        key, secret, token = KEY, KEY, None
        if role:
            granted = self.client("sts").assume_role(RoleArn=role, RoleSessionName="test")
            names = ("AccessKeyId", "SecretAccessKey", "SessionToken")
            key, secret, token = [granted["Credentials"][name] for name in names]
        return boto3.client(
            service,
            REGION,
            endpoint_url=self.url,
            aws_access_key_id=key,
            aws_secret_access_key=secret,
            aws_session_token=token,
        )

    def gateway_url(self, api_url):
        """The stack's output is a subdomain of localhost, which not every system resolves."""
        api_id = urlsplit(api_url).hostname.split(".")[0]
        return f"{self.url}/_aws/execute-api/{api_id}/$default"


@contextlib.contextmanager
def running(folder):
    # Its Python is the one that runs the functions.
    python = install("ministack")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    emulator = Ministack(f"http://127.0.0.1:{port}", folder)
    scratch = tempfile.mkdtemp(prefix="ministack-", dir=_memory_disk() or folder)
    settings = {
        "AUTH": "true",
        "BIND_HOST": "127.0.0.1",
        "GATEWAY_PORT": str(port),
        "LAMBDA_EXECUTOR": "local",
        "SFTP_ENABLED": "0",
        "IOT_MTLS_ENABLED": "0",
        # Given a real engine, it would remove containers that it takes for its own leftovers.
        "DOCKER_HOST": f"unix://{folder}/no-docker.sock",
        "TMPDIR": scratch,
        "PYTHONPATH": "",
    }
    log = folder / "ministack.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [python, "-m", "ministack"],
            env=emulator.environment | settings,
            cwd=folder,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    try:
        _wait_until_up(emulator, process, log)
        yield emulator
    finally:
        # The whole group: each warm function is a process of its own.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        shutil.rmtree(scratch, ignore_errors=True)


def _memory_disk():
    """Each function instance unpacks its own copy of the layer, which can swamp a slow disk."""
    path = Path("/dev/shm")
    if not os.access(path, os.W_OK) or os.statvfs(path).f_flag & os.ST_NOEXEC:
        return None
    return path if shutil.disk_usage(path).free > 8 * 2**30 else None


def _wait_until_up(emulator, process, log):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(httpx.TransportError):
            if httpx.get(f"{emulator.url}/_ministack/health", trust_env=False).is_success:
                return
        time.sleep(0.1)
    raise RuntimeError(f"ministack did not start:\n{log.read_text()}")
