"""The CDK app that cdk.json names."""

from __future__ import annotations

import os
import sys

from aws_cdk import App, Validations
from cdk_nag import AwsSolutionsChecks

from infra.deployed import synth_checked
from infra.functions.toolchain import BuildError
from infra.settings import BadSettings, read_settings
from infra.stack import MinesweeperStack
from infra.storage.table_check import TablesWouldChange

NOBODY_IS_MAILED = (
    "Warning: alarms will be mailed to nobody, and a deploy ends any earlier subscription. "
    "Set alarm_email under stages.{stage} in cdk.json."
)


def add_stack(app: App) -> MinesweeperStack:
    Validations.of(app).add_plugins(AwsSolutionsChecks(app))
    settings = read_settings(app.node.get_all_context())
    if not settings.alarm_email and not settings.disposable:
        print(NOBODY_IS_MAILED.format(stage=settings.stage), file=sys.stderr)
    return MinesweeperStack(app, settings)


def main() -> None:
    app = App()
    try:
        stack = add_stack(app)
        synth_checked(app, stack, read_settings(app.node.get_all_context()), os.environ)
    except BadSettings as error:
        sys.exit(f"The settings are wrong (see docs/aws.md):\n{error}")
    except TablesWouldChange as error:
        sys.exit(f"Nothing was changed. {error}")
    except BuildError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
