"""Hosting the web client."""
