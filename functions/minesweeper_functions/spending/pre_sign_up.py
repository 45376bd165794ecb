import os
from functools import cache
from typing import Any

from minesweeper.service.spending.sign_ups import SignUps


@cache
def _sign_ups() -> SignUps:
    return SignUps(os.environ)


def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    """Cognito makes no user if this raises. The operator can always make one."""
    if event["triggerSource"] != "PreSignUp_AdminCreateUser":
        _sign_ups().admit()
    return event
