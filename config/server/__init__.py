"""Daphne, with the limits and the manners that a public site needs."""
