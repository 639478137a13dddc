"""Finished games, to list, export and count."""
