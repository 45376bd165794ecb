"""Races of two to eight players, their watchers and their ratings."""
