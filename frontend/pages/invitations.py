"""The link that invites somebody to a page, and its QR code."""

from io import BytesIO
from urllib.parse import urlsplit

import segno
from django.http import HttpResponse

from games.rules.view import Json

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def link_context(link: str) -> Json:
    return {"link": link, "loopback": urlsplit(link).hostname in LOOPBACK_HOSTS}


def qr_response(link: str) -> HttpResponse:
    image = BytesIO()
    # Trying all eight masks would cost more than a page, and any of them is valid.
    code = segno.make_qr(link, mask=2)
    code.save(image, kind="svg", dark="#11283d", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
