"""File modes of assets: Lambda runs as another user, and cannot read what a strict umask hides."""

from __future__ import annotations

from pathlib import Path

from constructs import Construct


def salt_asset_hashes(stack: Construct) -> None:
    """A hash ignores modes and is uploaded only once, so an earlier unreadable zip would stay."""
    stack.node.set_context("@aws-cdk/core:assetHashSalt", "readable")


def make_staged_assets_readable(assembly: Path) -> None:
    """CDK copies each file with its mode, and the CLI zips it with that mode."""
    for asset in assembly.glob("asset.*"):
        for path in (asset, *asset.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o644)
