"""Sessions, profiles and erasure."""
