"""The secret that signs access tokens."""

from __future__ import annotations

from aws_cdk import aws_secretsmanager as secretsmanager
from constructs import Construct

from infra.nag import suppress_nag
from infra.settings import StackSettings
from infra.storage.tables import removal_policy


class SigningSecret(Construct):
    def __init__(self, scope: Construct, settings: StackSettings) -> None:
        super().__init__(scope, "SigningKey")
        secret = secretsmanager.CfnSecret(
            self,
            "Secret",
            description=f"Signs the access tokens of {settings.stack_name}",
            # Generated once. A change to these values would overwrite a rotated key.
            generate_secret_string=secretsmanager.CfnSecret.GenerateSecretStringProperty(
                password_length=64, exclude_punctuation=True
            ),
        )
        secret.apply_removal_policy(removal_policy(settings))
        suppress_nag(
            secret, "SMG4", "`minesweeper admin rotate-key` rotates it; no service holds a copy."
        )
        self.arn = secret.attr_id
