"""The daily fleet's page. It holds nothing of any fleet: its script asks the API."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from games.rules.refusal import Refusal
from rooms.daily.dates import FIRST_DATE, open_date
from rooms.daily.progress import recent_days


@require_safe
@ensure_csrf_cookie
@never_cache
def daily(request: HttpRequest, date: str | None = None) -> HttpResponse:
    try:
        day = open_date(date) if date else None
    except Refusal:
        raise Http404 from None
    context = {"date": day, "first_date": FIRST_DATE, "days": recent_days(request.user.pk)}
    return render(request, "fairwater/daily.html", context)


urlpatterns = [
    path("daily", daily, name="daily"),
    path("daily/", RedirectView.as_view(pattern_name="daily")),
    path("daily/<str:date>", daily),
]
