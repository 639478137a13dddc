"""Wiring: settings, routes, the ASGI application and the `fairwater` command."""
