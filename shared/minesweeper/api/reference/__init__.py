"""The documents that describe the API, made from the route table and the models."""
