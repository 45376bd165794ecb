"""Profiles, credentials, rate limits and signing keys."""
