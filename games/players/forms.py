"""The forms of the account page. Each knows how to carry itself out."""

from typing import Any, ClassVar

from django import forms
from django.contrib import auth
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.limits import caller_of
from games.players import accounts, passwords, recovery
from games.players.models import Player, Token
from games.players.names import is_made_up
from games.players.sign_ins import signed_out, why_ended
from games.players.submissions import Outcome


def visitor_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def _text(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    plain = {"dir": "auto", "autocapitalize": "none", "spellcheck": "false"}
    widget = forms.TextInput({"autocomplete": autocomplete, **plain})
    return forms.CharField(label=label, widget=widget, **options)


def _password(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, widget=widget, strip=False, **options)


_USERNAME, _PASSWORD = gettext_lazy("Username"), gettext_lazy("Password")
_NEW_PASSWORD = gettext_lazy("New password")
_NAME_HINT = gettext_lazy("Your name and your finished games are public.")
_PASSWORD_HINT = gettext_lazy("At least 8 characters, and hard to guess.")


class AccountForm(forms.Form):
    action: ClassVar[str]  # the end of its address, and the start of its inputs' ids

    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=f"{self.action}-%s")
        self.request, self.caller = request, caller_of(request)

    @property
    def player(self) -> Player:
        if player := visitor_of(self.request):
            return player
        raise why_ended(self.request.session) or signed_out()

    def is_offered_to(self, player: Player | None) -> bool:
        return player is not None

    def save(self) -> Outcome:
        """Raises `Refusal`."""
        raise NotImplementedError


class EntryForm(AccountForm):
    """A way into an account."""

    def is_offered_to(self, player: Player | None) -> bool:
        return not (player and player.is_registered)

    def _sign_in(self, player: Player) -> None:
        before = visitor_of(self.request)
        auth.login(self.request, player)
        if before:
            before.recheck_sockets()


class SignUpForm(EntryForm):
    action = "sign-up"
    username = _text(_USERNAME, "username", help_text=_NAME_HINT)
    password = _password(_PASSWORD, "new-password", help_text=_PASSWORD_HINT)

    def save(self) -> Outcome:
        guest = visitor_of(self.request)
        player, code = accounts.sign_up(guest, **self.cleaned_data, caller=self.caller)
        if guest:
            auth.update_session_auth_hash(self.request, player)
        else:
            self._sign_in(player)
        message = _("Your account is ready. You can now sign in on any device.")
        return Outcome(message, recovery_code=code)


class SignInForm(EntryForm):
    action = "sign-in"
    username = _text(_USERNAME, "username")
    password = _password(_PASSWORD, "current-password")

    def save(self) -> Outcome:
        self._sign_in(passwords.authenticate(**self.cleaned_data, caller=self.caller))
        return Outcome(_("You are signed in."))


class RecoverForm(EntryForm):
    action = "recover"
    username = _text(_USERNAME, "username")
    recovery_code = _text(gettext_lazy("Recovery code"), "off")
    new_password = _password(_NEW_PASSWORD, "new-password", help_text=_PASSWORD_HINT)

    def save(self) -> Outcome:
        player, code = recovery.recover(**self.cleaned_data, caller=self.caller)
        self._sign_in(player)
        message = _(
            "Your password is changed, every other browser is signed out, and your API tokens "
            "are revoked. The recovery code that you used no longer works."
        )
        return Outcome(message, recovery_code=code)


class SignOutForm(AccountForm):
    action = "sign-out"

    def save(self) -> Outcome:
        player = visitor_of(self.request)
        auth.logout(self.request)
        if player:
            player.recheck_sockets()
        return Outcome(_("You are signed out."))


class RenameForm(AccountForm):
    action = "rename"
    name = _text(gettext_lazy("Your name"), "nickname", help_text=_NAME_HINT)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> str | None:
        return None if is_made_up(self.player.name) else self.player.name

    def save(self) -> Outcome:
        player = self.player
        accounts.rename_self(player, self.cleaned_data["name"])
        if player.is_registered and not player.name_locked:
            return Outcome(_("Your name is changed. Use it from now on to sign in."))
        return Outcome(_("Your name is changed."))


class PasswordForm(AccountForm):
    action = "password"
    password = _password(gettext_lazy("Current password"), "current-password")
    new_password = _password(
        _NEW_PASSWORD,
        "new-password",
        help_text=gettext_lazy("Changing it signs out every other browser."),
    )

    def save(self) -> Outcome:
        passwords.change(self.player, **self.cleaned_data, caller=self.caller)
        auth.update_session_auth_hash(self.request, self.player)
        return Outcome(_("Your password is changed, and every other browser is signed out."))


class RecoveryCodeForm(AccountForm):
    action = "recovery-code"
    password = _password(gettext_lazy("Password, to confirm"), "current-password")

    def save(self) -> Outcome:
        code = recovery.replace(self.player, **self.cleaned_data, caller=self.caller)
        return Outcome(_("Any earlier recovery code no longer works."), recovery_code=code)


class CreateTokenForm(AccountForm):
    action = "create-token"
    label = _text(gettext_lazy("What a new token is for"), "off", required=False)

    def save(self) -> Outcome:
        return Outcome(token=Token.objects.issue(self.player, self.cleaned_data["label"]))


class RevokeTokenForm(AccountForm):
    action = "revoke-token"
    token = forms.CharField(required=False)

    def save(self) -> Outcome:
        Token.objects.revoke(self.player, self.cleaned_data["token"])
        return Outcome(_("That token no longer works."))


class DeleteForm(AccountForm):
    action = "delete"
    # A guest has none.
    password = _password(gettext_lazy("Your password"), "current-password", required=False)

    def save(self) -> Outcome:
        accounts.delete_self(self.player, **self.cleaned_data, caller=self.caller)
        auth.logout(self.request)
        return Outcome(_("Your name, statistics and tokens are deleted."))


FORMS: dict[str, type[AccountForm]] = {
    form.action: form
    for form in (
        *(SignUpForm, SignInForm, RecoverForm, SignOutForm, RenameForm, PasswordForm),
        *(RecoveryCodeForm, CreateTokenForm, RevokeTokenForm, DeleteForm),
    )
}
