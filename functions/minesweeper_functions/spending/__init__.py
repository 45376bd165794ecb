"""The functions that hold a stage to its daily limit."""
