"""The pages that the host writes, with ours in place of About and Privacy until they do."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView
from markdown_it import MarkdownIt

from games.hosting.models import Page

# It shows HTML as text, and makes no link to a script.
MARKDOWN = MarkdownIt("js-default")
# Games and tournaments say `noindex` themselves. A chat app must be let in to preview them.
NOT_FOR_ROBOTS = ["/account", "/admin/", "/api/v1/", "/challenge", "/players/*/games", "/report"]


@require_safe
@cache_control(private=True, no_cache=True)
def host_page(request: HttpRequest, kind: Page.Kind) -> HttpResponse:
    written = {page.language: page for page in Page.objects.filter(kind=kind).order_by("pk")}
    if page := written.get(get_language() or "") or next(iter(written.values()), None):
        html = MARKDOWN.render(page.text)
        context = {"page": page, "html": mark_safe(html), "has_heading": html.startswith("<h1>")}
        return render(request, "fairwater/site/written.html", context)
    if kind in (Page.Kind.ABOUT, Page.Kind.PRIVACY):
        return render(request, f"fairwater/site/{kind}.html", {"push": settings.PUSH})
    raise Http404


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    rules = "".join(f"Disallow: {each}\n" for each in NOT_FOR_ROBOTS)
    return HttpResponse(f"User-agent: *\n{rules}", content_type="text/plain")


urlpatterns = [
    *(path(kind.value, host_page, {"kind": kind}, kind.value) for kind in Page.Kind),
    *(path(f"{kind}/", RedirectView.as_view(pattern_name=kind)) for kind in Page.Kind.values),
    path("robots.txt", robots),
]
