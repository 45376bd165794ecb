"""The gateways, and who may sign in."""
