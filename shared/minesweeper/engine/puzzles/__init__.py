"""Positions in which some hidden cell is certainly safe, for a player to find."""
