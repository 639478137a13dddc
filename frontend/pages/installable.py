"""What a browser needs to install the site and to show its notifications."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from frontend.static_files import OUR_FILES, TYPES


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
    path("service-worker.js", service_worker),
    path("icon.png", icon),
]
