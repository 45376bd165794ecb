"""The Lambda function behind WebRelease. It is packaged with the web client, in `site/`."""

from __future__ import annotations

import json
import logging
import mimetypes
import urllib.request
from collections.abc import Callable, Collection
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import boto3

SITE = Path(__file__).with_name("site")
# The names in this folder change with their content.
ASSETS = "assets/"
CACHE_FOR_GOOD = "public, max-age=31536000, immutable"
# For the rest a browser must ask again on every load. CloudFront answers from its own copy, which
# each release invalidates.
REVALIDATE = "public, max-age=0, must-revalidate, s-maxage=86400"
# An open tab fetches its own release's screens, so files outlive their release by this long.
KEEP_RETIRED = timedelta(days=30)
# An empty object under this prefix dates the first release that lacked the file of the same name.
RETIRED = "retired/"
# Python's own table, not the system's, so that the types are the same everywhere.
TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".webmanifest": "application/manifest+json",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}

client: Callable[..., Any] = boto3.client


def handler(event: dict[str, Any], context: object) -> None:
    """CloudFormation waits for an answer, so a failure is sent as one."""
    properties = event["ResourceProperties"]
    outcome = {"Status": "SUCCESS"}
    try:
        if event["RequestType"] == "Delete":
            # CloudFormation cannot delete a bucket that holds anything.
            _empty(client("s3"), properties["Bucket"])
        else:
            _publish(properties, event["RequestId"])
    except Exception as error:
        logging.exception("The web client's files could not be changed")
        outcome = {"Status": "FAILED", "Reason": f"{type(error).__name__}: {error}"[:1000]}
    _send_response(event, outcome)


def _publish(properties: dict[str, str], request_id: str) -> None:
    files = {p.relative_to(SITE).as_posix(): p.read_bytes() for p in SITE.rglob("*") if p.is_file()}
    files["config.json"] = json.dumps({"api_url": properties["ApiUrl"]}).encode()
    s3, bucket = client("s3"), properties["Bucket"]
    # The page goes last, so that it never names a file that is not there yet.
    for key in sorted(files, key=lambda key: key == "index.html"):
        s3.put_object(
            Bucket=bucket,
            Key=key,
            Body=files[key],
            ContentType=_content_type(key),
            CacheControl=CACHE_FOR_GOOD if key.startswith(ASSETS) else REVALIDATE,
        )
    _retire(s3, bucket, current=files)
    client("cloudfront").create_invalidation(
        DistributionId=properties["Distribution"],
        InvalidationBatch={
            "Paths": {"Quantity": 1, "Items": ["/*"]},
            "CallerReference": request_id,
        },
    )


def _content_type(key: str) -> str:
    kind = TYPES.get(Path(key).suffix, "application/octet-stream")
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


def _retire(s3: Any, bucket: str, current: Collection[str]) -> None:
    """A file's own date would not do: the release before may have been live for a year."""
    stored = _list(s3, bucket)
    for key in stored:
        if not (key in current or key.startswith(RETIRED) or RETIRED + key in stored):
            s3.put_object(Bucket=bucket, Key=RETIRED + key, Body=b"")
    for marker, since in stored.items():
        if not marker.startswith(RETIRED):
            continue
        key = marker.removeprefix(RETIRED)
        if key in current:
            s3.delete_object(Bucket=bucket, Key=marker)
        elif datetime.now(UTC) - since > KEEP_RETIRED:
            s3.delete_object(Bucket=bucket, Key=key)
            s3.delete_object(Bucket=bucket, Key=marker)


def _empty(s3: Any, bucket: str) -> None:
    for key in _list(s3, bucket):
        s3.delete_object(Bucket=bucket, Key=key)


def _list(s3: Any, bucket: str) -> dict[str, datetime]:
    pages = s3.get_paginator("list_objects_v2").paginate(Bucket=bucket)
    return {one["Key"]: one["LastModified"] for page in pages for one in page.get("Contents", ())}


def _send_response(event: dict[str, Any], outcome: dict[str, str]) -> None:
    body = {
        **outcome,
        **{name: event[name] for name in ("StackId", "RequestId", "LogicalResourceId")},
        # A new id would make CloudFormation delete the "old" resource, and so empty the bucket.
        "PhysicalResourceId": event["ResourceProperties"]["Bucket"],
    }
    # The URL is signed for an empty content type.
    request = urllib.request.Request(
        event["ResponseURL"], json.dumps(body).encode(), {"Content-Type": ""}, method="PUT"
    )
    urllib.request.urlopen(request, timeout=30).close()
