"""Handlers for export and erasure, and the worker that erases."""
