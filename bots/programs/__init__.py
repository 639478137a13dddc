"""Anybody's program as a player: it reads requests and writes answers, one JSON line each."""
