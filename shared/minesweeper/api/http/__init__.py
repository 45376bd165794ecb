"""The HTTP transport, and its OpenAPI document."""
