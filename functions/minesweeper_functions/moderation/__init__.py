"""Handlers for reports and rulings, and the worker that applies them."""
