"""What a browser needs to install the site and to show its notifications."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from frontend.static_files import OUR_FILES, TYPES
from games.hosting.current import current_site

PAPER = "#f6f3ea"
ICONS = [("192", "192x192", "any"), ("512", "512x512", "any"), ("maskable", "512x512", "maskable")]


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"fairwater/img/icon-{name}.png"),
            "sizes": sizes,
            "type": "image/png",
            "purpose": purpose,
        }
        for name, sizes, purpose in ICONS
    ]
    fields = {
        "id": "/",
        "name": current_site.name,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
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
    path("manifest.webmanifest", manifest),
    path("service-worker.js", service_worker),
    path("icon.png", icon),
]
