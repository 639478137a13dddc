"""What a browser needs to install the site and to show its notifications."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from frontend.static_files import OUR_FILES, TYPES

PAPER = "#f6f3ea"  # as in base.css
ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable")]


@require_safe
@cache_control(private=True, max_age=86_400)
def manifest(request: HttpRequest) -> HttpResponse:
    fields = {
        "id": "/",
        "name": "Fairwater",
        "description": _("Battleship you can check"),
        "start_url": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {
                "src": static(f"fairwater/img/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker is known by its address, so it cannot have a static file's, which changes."""
    script = OUR_FILES / "fairwater/js/service-worker.js"
    return HttpResponse(script.read_bytes(), content_type=TYPES[".js"])


@require_safe
def icon(request: HttpRequest) -> HttpResponse:
    return redirect(static("fairwater/img/icon-192.png"))


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker),
    path("icon.png", icon),
]
