"""Embedded DynamoDB."""
