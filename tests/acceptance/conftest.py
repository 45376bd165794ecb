import httpx
import pytest

from tests.support.api.client import Retrying
from tests.support.infra import ministack
from tests.support.infra.deployment import Deployment
from tests.support.infra.earlier_release import LAST_RELEASE, deploy_and_play


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    with ministack.running(tmp_path_factory.mktemp("ministack")) as emulator:
        deployment = Deployment(emulator)
        deployment.bootstrap()
        deployment.earlier = deploy_and_play(deployment, LAST_RELEASE)
        deployment.deploy()
        yield deployment


@pytest.fixture(scope="module")
def api_url(deployment):
    return deployment.emulator.gateway_url(deployment.outputs["ApiUrl"])


@pytest.fixture(scope="module")
def http(api_url):
    with httpx.Client(base_url=api_url, transport=Retrying(), timeout=60) as client:
        yield client
