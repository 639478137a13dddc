"""Absolute addresses, for whatever leaves the site: invitations, previews and `next` pages."""

from django.conf import settings
from django.http import HttpRequest


def absolute_url(request: HttpRequest, path: str) -> str:
    """`path`, already escaped, at FAIRWATER_URL. A proxy may have dropped the port from `Host`."""
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path
