"""A monthly budget, which mails the operator and stops nothing."""

from __future__ import annotations

from aws_cdk.aws_budgets import CfnBudget
from constructs import Construct

_PERCENT_OF_BUDGET = (("ACTUAL", 80), ("ACTUAL", 100), ("FORECASTED", 100))


def add_budget(scope: Construct, dollars: int, email: str) -> None:
    """For the whole account: a tag could narrow it only after someone activates the tag by hand."""
    operator = CfnBudget.SubscriberProperty(subscription_type="EMAIL", address=email)
    CfnBudget(
        scope,
        "Budget",
        # No name: a new address replaces the budget, which a fixed name would prevent.
        budget=CfnBudget.BudgetDataProperty(
            budget_type="COST",
            time_unit="MONTHLY",
            budget_limit=CfnBudget.SpendProperty(amount=dollars, unit="USD"),
        ),
        notifications_with_subscribers=[
            CfnBudget.NotificationWithSubscribersProperty(
                notification=CfnBudget.NotificationProperty(
                    notification_type=kind,
                    comparison_operator="GREATER_THAN",
                    threshold=percent,
                    threshold_type="PERCENTAGE",
                ),
                subscribers=[operator],
            )
            for kind, percent in _PERCENT_OF_BUDGET
        ],
    )
