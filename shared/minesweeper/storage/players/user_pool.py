"""The stack's own Cognito user pool, which holds the email address of each account."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from botocore.exceptions import ClientError

from minesweeper.storage.dynamo.client import AwsClient, error_code


class UserPool:
    def __init__(self, cognito: AwsClient, pool_id: str) -> None:
        self._cognito = cognito
        self._id = pool_id
        region = pool_id.partition("_")[0]
        self.issuer = f"https://cognito-idp.{region}.amazonaws.com/{pool_id}"

    def delete_user(self, subject: str) -> None:
        try:
            self._cognito.call("admin_delete_user", {"UserPoolId": self._id, "Username": subject})
        except ClientError as error:
            if error_code(error) != "UserNotFoundException":
                raise

    def subjects(self) -> Iterator[str]:
        request: dict[str, Any] = {"UserPoolId": self._id, "AttributesToGet": ["sub"]}
        while True:
            page = self._cognito.call("list_users", request)
            for user in page["Users"]:
                yield from (a["Value"] for a in user["Attributes"] if a["Name"] == "sub")
            if not page.get("PaginationToken"):
                return
            request["PaginationToken"] = page["PaginationToken"]
