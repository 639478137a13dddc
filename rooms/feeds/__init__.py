"""Sockets that keep a list up to date: your own games, the lobby, a tournament."""
