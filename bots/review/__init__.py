"""Judging a finished game's shots. Nothing here is ever asked about a game in play."""
