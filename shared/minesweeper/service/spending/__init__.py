"""The daily limit on what a stage spends."""
