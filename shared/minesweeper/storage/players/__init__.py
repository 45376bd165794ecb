"""Profiles, names, credentials, rate limits and signing keys."""
