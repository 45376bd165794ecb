"""Handlers for the server's description and its clock."""
