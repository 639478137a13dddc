"""Choosing shots and fleets, with no way to reach a stored game."""
