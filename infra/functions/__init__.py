"""Lambda functions and their layer."""
