"""The language switch at the foot of every page, and the page about the translations."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import TemplateView
from django.views.i18n import set_language


@csrf_exempt  # a token would put a secret on every page, those that are compressed too
def choose_language(request: HttpRequest) -> HttpResponse:
    """Remember the choice in a cookie, and go back to the page that it was made on."""
    origin = request.headers.get("Origin")
    if origin and origin.partition("://")[2] != request.get_host():
        return redirect("home")
    return set_language(request)


urlpatterns = [
    path("language", choose_language, name="language"),
    path(
        "translations",
        TemplateView.as_view(template_name="fairwater/translations.html"),
        name="translations",
    ),
]
