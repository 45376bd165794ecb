"""The identity provider: the stack's own Cognito user pool, or the operator's issuer."""

from __future__ import annotations

from typing import NamedTuple
from urllib.parse import urlsplit

from aws_cdk import Aws, Fn
from aws_cdk import aws_cognito as cognito
from constructs import Construct

from infra.nag import suppress_nag
from infra.settings import StackSettings
from infra.storage.tables import removal_policy
from minesweeper.service.settings import CLIENT_ID_VARIABLE, ISSUER_VARIABLE, USER_POOL_VARIABLE


class IdentityProvider(NamedTuple):
    issuer: str
    client_id: str
    origins: list[str]
    """Where a browser fetches the provider's discovery document and its tokens."""
    pool: cognito.UserPool | None = None

    @property
    def variables(self) -> dict[str, str]:
        """The environment variables that name this provider."""
        variables = {ISSUER_VARIABLE: self.issuer, CLIENT_ID_VARIABLE: self.client_id}
        if self.pool:
            variables[USER_POOL_VARIABLE] = self.pool.user_pool_id
        return variables


def identity_provider(
    scope: Construct, settings: StackSettings, web_origins: list[str]
) -> IdentityProvider:
    if settings.issuer and settings.client_id:
        origin = f"https://{urlsplit(settings.issuer).netloc}"
        return IdentityProvider(
            settings.issuer, settings.client_id, [origin, *settings.issuer_origins]
        )
    return Accounts(scope, settings, web_origins).provider


class Accounts(Construct):
    def __init__(self, scope: Construct, settings: StackSettings, web_origins: list[str]) -> None:
        super().__init__(scope, "Accounts")
        pool = self._add_pool(settings)
        callbacks = [*(f"{origin}/" for origin in web_origins), *settings.callback_urls]
        client = pool.add_client(
            "Client",
            auth_flows=cognito.AuthFlow(user_srp=True),
            o_auth=cognito.OAuthSettings(
                flows=cognito.OAuthFlows(authorization_code_grant=True),
                scopes=[cognito.OAuthScope.OPENID],
                callback_urls=list(dict.fromkeys(callbacks)),
            ),
            prevent_user_existence_errors=True,
        )
        # The prefix must be unique in the region. The stack's id makes it so without showing the
        # account's number.
        unique = Fn.select(0, Fn.split("-", Fn.select(2, Fn.split("/", Aws.STACK_ID))))
        prefix = f"minesweeper-{unique}"
        pool.add_domain(
            "Domain",
            cognito_domain=cognito.CognitoDomainOptions(domain_prefix=prefix),
            managed_login_version=cognito.ManagedLoginVersion.NEWER_MANAGED_LOGIN,
        )
        # Managed login shows no page to a client that has no style.
        cognito.CfnManagedLoginBranding(
            self,
            "Branding",
            user_pool_id=pool.user_pool_id,
            client_id=client.user_pool_client_id,
            use_cognito_provided_values=True,
        )
        self.provider = IdentityProvider(
            f"https://{pool.user_pool_provider_name}",
            client.user_pool_client_id,
            [
                f"https://cognito-idp.{Aws.REGION}.{Aws.URL_SUFFIX}",
                f"https://{prefix}.auth.{Aws.REGION}.amazoncognito.com",
            ],
            pool,
        )

    def _add_pool(self, settings: StackSettings) -> cognito.UserPool:
        pool = cognito.UserPool(
            self,
            "Pool",
            feature_plan=cognito.FeaturePlan.ESSENTIALS,
            self_sign_up_enabled=True,
            sign_in_aliases=cognito.SignInAliases(email=True),
            sign_in_case_sensitive=False,
            account_recovery=cognito.AccountRecovery.EMAIL_ONLY,
            password_policy=cognito.PasswordPolicy(
                min_length=12,
                require_digits=False,
                require_lowercase=False,
                require_symbols=False,
                require_uppercase=False,
            ),
            user_verification=cognito.UserVerificationConfig(
                email_subject="Your Minesweeper code", email_body="Your Minesweeper code is {####}"
            ),
            deletion_protection=not settings.disposable,
            removal_policy=removal_policy(settings),
        )
        # Stored accounts are keyed by issuer, so its URL must not change with AWS's default.
        resource = pool.node.default_child
        assert isinstance(resource, cognito.CfnUserPool)
        resource.add_property_override("IssuerConfiguration.Type", "ORIGINAL")
        suppress_nag(pool, "COG1", "Length makes a password strong; character classes add little.")
        suppress_nag(
            pool, "COG2", "An account guards only games, so a second factor is not demanded."
        )
        suppress_nag(
            pool, "COG8", "Threat protection is charged from the first user, on a free game."
        )
        return pool
