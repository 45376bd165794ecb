"""Calling DynamoDB: the client, its retries, the schema and what all items share."""
