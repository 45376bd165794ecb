"""A model of DynamoDB's latency and conflicts, for running many callers of the real service."""
