"""Inviting one player by name, and the ways to turn invitations away."""
