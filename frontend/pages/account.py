"""The account page. Each of its forms posts back to it and names its `action`."""

from collections.abc import Callable
from typing import Any

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.api.errors import STATUS
from games.limits import caller_of
from games.players import accounts, passwords
from games.players.models import Player, Token
from games.rules.refusal import Refusal


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    action = request.POST.get("action", "")
    try:
        if action not in ACTIONS:
            raise Refusal("invalid", "That is not one of this page's forms.")
        return ACTIONS[action](request)
    except Refusal as refusal:
        # 401 would promise an HTTP challenge, which a form is not.
        status = 400 if refusal.code == "unauthenticated" else STATUS[refusal.code]
        response = _page(request, status, failed=action, refusal=refusal)
        if refusal.retry_after:
            response["Retry-After"] = refusal.retry_after
        return response


def _sign_up(request: HttpRequest) -> HttpResponse:
    guest, form = _visitor(request), request.POST
    player = accounts.sign_up(guest, form.get("username"), form.get("password"), caller_of(request))
    if guest:
        auth.update_session_auth_hash(request, player)
    else:
        auth.login(request, player)
    return _done(request, "Your account is ready. You can now sign in on any device.")


def _sign_in(request: HttpRequest) -> HttpResponse:
    before, form = _visitor(request), request.POST
    player = passwords.signed_in(form.get("username"), form.get("password"), caller_of(request))
    auth.login(request, player)
    if before:
        before.recheck_sockets()
    onward = request.GET.get("next", "")
    if onward.startswith("/") and url_has_allowed_host_and_scheme(onward, allowed_hosts=None):
        return redirect(onward)
    return _done(request, "You are signed in.")


def _sign_out(request: HttpRequest) -> HttpResponse:
    player = _player(request)
    auth.logout(request)
    player.recheck_sockets()
    return _done(request, "You are signed out.")


def _rename(request: HttpRequest) -> HttpResponse:
    accounts.rename_self(_player(request), request.POST.get("name"))
    return _done(request, "Your name is changed.")


def _change_password(request: HttpRequest) -> HttpResponse:
    player, form = _player(request), request.POST
    passwords.change(player, form.get("password"), form.get("new_password"), caller_of(request))
    auth.update_session_auth_hash(request, player)
    return _done(request, "Your password is changed, and every other browser is signed out.")


def _create_token(request: HttpRequest) -> HttpResponse:
    # No redirect, which would need the secret to be kept somewhere on the way.
    secret = Token.objects.issue(_player(request), request.POST.get("label", "").strip())
    return _page(request, new_token=secret)


def _revoke_token(request: HttpRequest) -> HttpResponse:
    Token.objects.revoke(_player(request), request.POST.get("token", ""))
    return _done(request, "That token no longer works.")


def _delete(request: HttpRequest) -> HttpResponse:
    accounts.leave(_player(request), request.POST.get("password"), caller_of(request))
    auth.logout(request)
    return _done(request, "Your name, statistics and tokens are deleted.")


ACTIONS: dict[str, Callable[[HttpRequest], HttpResponse]] = {
    "sign-up": _sign_up,
    "sign-in": _sign_in,
    "sign-out": _sign_out,
    "rename": _rename,
    "password": _change_password,
    "create-token": _create_token,
    "revoke-token": _revoke_token,
    "delete": _delete,
}


def _visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def _player(request: HttpRequest) -> Player:
    if player := _visitor(request):
        return player
    raise Refusal("unauthenticated", "You have been signed out. Sign in and try again.")


def _done(request: HttpRequest, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect("account")


def _page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    context["player"] = _visitor(request)
    return render(request, "fairwater/players/account.html", context, status=status)


urlpatterns = [path("account", account, name="account")]
