"""The publisher's handler, on a bucket in memory. tests/acceptance runs it on the emulator."""

from datetime import UTC, datetime, timedelta

import pytest

from infra.web import publish_site
from minesweeper_app import web_files


class Aws:
    """S3 and CloudFront in one."""

    def __init__(self):
        self.objects = {}
        self.calls = []
        self.refused = None

    def put_object(self, **put):
        if put["Key"] == self.refused:
            raise OSError("refused")
        self.objects[put["Key"]] = put | {"LastModified": datetime.now(UTC)}
        self.calls.append(put["Key"])

    def delete_object(self, **delete):
        self.objects.pop(delete["Key"], None)

    def get_paginator(self, _name):
        return self

    def paginate(self, **_bucket):
        return [{"Contents": [stored]} for stored in self.objects.values()] or [{}]

    def create_invalidation(self, **_request):
        self.calls.append("invalidation")

    def wait(self, days):
        for stored in self.objects.values():
            stored["LastModified"] -= timedelta(days=days)

    def scripts(self):
        return {key for key in self.objects if key.endswith(".js") and "retired" not in key}


@pytest.fixture
def aws(monkeypatch):
    aws = Aws()
    monkeypatch.setattr(publish_site, "client", lambda _service: aws)
    return aws


@pytest.fixture
def deploy(aws, monkeypatch, tmp_path_factory):
    def deploy(*scripts, kind="Update", status="SUCCESS"):
        site, outcomes = tmp_path_factory.mktemp("site"), []
        for name in ("index.html", *scripts):
            (site / name).parent.mkdir(exist_ok=True)
            (site / name).write_text(" ".join(scripts))
        monkeypatch.setattr(publish_site, "SITE", site)
        monkeypatch.setattr(publish_site, "_send_response", lambda _, one: outcomes.append(one))
        properties = {"Bucket": "b", "Distribution": "d", "ApiUrl": "https://api.example.com"}
        event = {"RequestType": kind, "RequestId": "r", "ResourceProperties": properties}
        publish_site.handler(event, None)
        assert [outcome["Status"] for outcome in outcomes] == [status]

    return deploy


def test_only_hashed_files_are_cached_for_good(aws, deploy):
    script = f"{web_files.ASSETS}/a.js"
    deploy(script)
    caching = {key: stored["CacheControl"] for key, stored in aws.objects.items()}
    assert caching.pop(script) == "public, max-age=31536000, immutable"
    assert caching.keys() == {"index.html", "config.json"}
    assert all("max-age=0" in value for value in caching.values())


def test_the_page_goes_up_after_all_that_it_names(aws, deploy):
    deploy("assets/a.js", "z.js")
    assert aws.calls[-2:] == ["index.html", "invalidation"]


def test_a_failed_upload_leaves_the_earlier_site_whole(aws, deploy):
    deploy("assets/a.js")
    aws.refused = "assets/b.js"
    deploy("assets/b.js", status="FAILED")
    assert aws.objects["index.html"]["Body"] == b"assets/a.js"
    assert aws.scripts() == {"assets/a.js"}


@pytest.mark.parametrize("old", ["assets/a.js", "js/unbundled.js"])
def test_files_stay_for_30_days_after_their_release_however_old_it_was(aws, deploy, old):
    deploy(old)
    aws.wait(days=400)
    deploy("assets/b.js")
    aws.wait(days=29)
    deploy("assets/c.js")
    assert aws.scripts() == {old, "assets/b.js", "assets/c.js"}
    aws.wait(days=2)
    deploy("assets/d.js")
    assert aws.scripts() == {"assets/b.js", "assets/c.js", "assets/d.js"}
    assert [key for key in aws.objects if old in key] == []


def test_files_that_a_rollback_brings_back_get_their_whole_time_again(aws, deploy):
    deploy("assets/a.js")
    deploy("assets/b.js")
    aws.wait(days=40)
    deploy("assets/a.js")
    assert "assets/a.js" in aws.scripts()
    deploy("assets/c.js")
    assert "assets/a.js" in aws.scripts()


def test_deleting_the_stack_empties_the_bucket(aws, deploy):
    deploy("assets/a.js")
    deploy("assets/b.js")
    deploy(kind="Delete")
    assert aws.objects == {}
