"""Delivering stream records to the workers."""
