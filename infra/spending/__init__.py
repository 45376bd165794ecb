"""The daily limit: what follows from it, and the functions that enforce it."""
