"""Daphne, with the limits, the manners and the speed that a public site needs."""
