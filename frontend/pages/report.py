"""The form that reports `?player=ID`, `?game=ID` or `?tournament=ID`. It needs no script."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games import limits
from games.api.errors import STATUS
from games.rules.refusal import Refusal
from rooms.moderation import reports
from rooms.moderation.models import TARGETS, Reason

PAGE_OF = {"player": "profile", "game": "game", "tournament": "tournament"}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest) -> HttpResponse:
    kind = next((each for each in TARGETS if each in request.GET), "player")
    target_id = request.GET.get(kind, "").strip().lower()
    if not target_id.isalnum():
        raise Http404
    try:
        target = reports.find_target(kind, target_id)
    except Refusal as missing:
        raise Http404 from missing
    context = {
        kind: target,
        "back": reverse(PAGE_OF[kind], args=[target_id]),
        "reasons": Reason.choices,
        "sent": request.method != "POST" and "sent" in request.GET,
    }
    if request.method != "POST":
        return render(request, "fairwater/site/report.html", context)
    try:
        if (reason := request.POST.get("reason", "")) not in Reason.values:
            raise Refusal("invalid", _("Choose a reason."))
        reports.report(kind, target_id, reason, request.user.pk, limits.caller_of(request))
    except Refusal as refusal:
        context["alert"] = refusal.detail
        return render(request, "fairwater/site/report.html", context, status=STATUS[refusal.code])
    return redirect(reverse("report", query={kind: target_id, "sent": 1}))


urlpatterns = [path("report", report, name="report")]
