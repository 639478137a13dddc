"""Asking for the review of a finished game, and making it in the background."""
