"""The account page. Each of its forms posts to an address of its own, and is safe to send twice."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token, rotate_token
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe
from django.views.generic import RedirectView

from games.api.errors import STATUS
from games.players.forms import FORMS, AccountForm, SignInForm, visitor_of
from games.players.sessions import SessionStore
from games.players.sign_ins import why_ended
from games.players.submissions import Outcome, SubmittedForm
from games.rules.refusal import Refusal


@never_cache
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return _page(request)


@csrf_exempt  # `_submit` checks
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def account_form(request: HttpRequest, action: str) -> HttpResponse:
    if request.method != "POST":
        return redirect(reverse("account", query=request.GET))
    submitted = SubmittedForm(_page_token(request), request.path + request.POST.urlencode())
    # Signing in changes the CSRF token, so a late second click would fail the check. It changes
    # nothing, and holds the session that the first click was given.
    earlier = submitted.outcome()
    if earlier and earlier.session_key and earlier.session_key == request.session.session_key:
        return _show(request, earlier, action)
    return _submit(request, submitted, action)


@csrf_protect
def _submit(request: HttpRequest, submitted: SubmittedForm, action: str) -> HttpResponse:
    form = FORMS[action](request, request.POST)
    if not form.is_valid():
        return _page(request, 400, failed=form)
    try:
        outcome = submitted.run_once(lambda: _save(request, form))
    except Refusal as refusal:
        return _refused(request, form, refusal)
    if outcome.session_key != request.session.session_key:  # another copy signed in or out
        request.session = SessionStore(outcome.session_key)
        request.session.modified = True
        rotate_token(request)
    return _show(request, outcome, action)


def _save(request: HttpRequest, form: AccountForm) -> Outcome:
    outcome, session = form.save(), request.session
    if session.modified and not session.is_empty():
        session.save()  # now, since a waiting copy may answer before this request does
    return outcome._replace(session_key=session.session_key)


def _show(request: HttpRequest, outcome: Outcome, action: str) -> HttpResponse:
    list(messages.get_messages(request))  # drops what an earlier copy left unread
    next_page = request.GET.get("next", "")
    if (
        action == SignInForm.action
        and next_page.startswith("/")
        and url_has_allowed_host_and_scheme(next_page, None)
    ):
        return redirect(next_page)
    # These travel in a cookie that the next page deletes, so no secret is stored on the way.
    messages.success(request, outcome.message)
    messages.info(request, outcome.token, "token")
    messages.info(request, outcome.recovery_code, "recovery-code")
    return redirect("account")


def _refused(request: HttpRequest, form: AccountForm, refusal: Refusal) -> HttpResponse:
    # 401 would promise an HTTP challenge, which a form is not.
    status = 400 if refusal.code == "unauthenticated" else STATUS[refusal.code]
    if refusal.field in form.fields:
        form.add_error(refusal.field, refusal.detail)
    response = _page(request, status, form, None if form.errors else refusal.detail)
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


def _page(
    request: HttpRequest,
    status: int = 200,
    failed: AccountForm | None = None,
    alert: str | None = None,
) -> HttpResponse:
    player = visitor_of(request)
    forms = {action: form_class(request) for action, form_class in FORMS.items()}
    if failed:
        forms[failed.action] = failed
        for name, errors in list(failed.errors.items())[:1]:
            failed.fields[name].widget.attrs["autofocus"] = True
            if not failed.is_offered_to(player):  # sent from a page that is out of date
                alert = str(errors[0])
    ended = None if player else why_ended(request.session)
    context: dict[str, Any] = {
        "player": player,
        "forms": {action.replace("-", "_"): form for action, form in forms.items()},
        "alert": alert or (ended and ended.detail),
    }
    return render(request, "fairwater/account/page.html", context, status=status)


def _page_token(request: HttpRequest) -> str:
    """Django masks the CSRF token afresh for each page, so it tells one showing from the next."""
    sent = request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken")
    return sent or get_token(request)


urlpatterns = [
    path("account", account, name="account"),
    path("account/", RedirectView.as_view(pattern_name="account", query_string=True)),
    *(path(f"account/{each}", account_form, {"action": each}, f"account-{each}") for each in FORMS),
]
