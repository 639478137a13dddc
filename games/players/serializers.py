"""The requests and replies of the account calls."""

from typing import Any

from rest_framework.serializers import DateTimeField

from games.api.fields import IdField, TextField
from games.api.replies import PlayerSerializer
from games.api.serializers import ReplySerializer, RequestSerializer, example
from games.players.names import MAX_NAME

_USERNAME, _CODE = "Captain Ada", "7KQ2-M9XD-4TBE-W1HC-R6ZP"
_PASSWORD, _NEW_PASSWORD = "tugboats at dawn", "frigates at dusk"


# The code that uses one of these checks it, after counting the attempt: a 429 or a 403 comes
# before a 400, and the pages' forms get the same checks.
class UncheckedField(TextField):
    def to_internal_value(self, data: Any) -> object:
        return data


class NameField(UncheckedField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(schema={"minLength": 1, "maxLength": MAX_NAME}, **kwargs)


class PasswordField(UncheckedField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(schema={"format": "password"}, **kwargs)


@example({"name": "Ada"})
class NameSerializer(RequestSerializer):
    name = NameField(required=False)


@example({"name": "Ada"})
class NewGuestSerializer(NameSerializer):
    program = UncheckedField(
        schema={"type": "boolean"}, required=False, help_text="Label it as a program, for good."
    )


@example({"name": "Ada"})
class SessionSerializer(NameSerializer):
    new_guest = UncheckedField(
        schema={"type": "boolean"},
        required=False,
        help_text="True makes a guest even after a sign-in has ended. False never makes one.",
    )


@example({"username": _USERNAME, "password": _PASSWORD})
class SignUpSerializer(RequestSerializer):
    username = NameField()
    password = PasswordField()


@example({"password": _PASSWORD, "new_password": _NEW_PASSWORD})
class ChangePasswordSerializer(RequestSerializer):
    password = PasswordField()
    new_password = PasswordField()


@example({"password": _NEW_PASSWORD})
class NewRecoveryCodeSerializer(RequestSerializer):
    password = PasswordField()


@example({"username": _USERNAME, "recovery_code": _CODE, "new_password": _NEW_PASSWORD})
class RecoverSerializer(RequestSerializer):
    username = NameField()
    recovery_code = UncheckedField(help_text="Your own. Case, spaces and hyphens do not matter.")
    new_password = PasswordField()


@example({"password": _NEW_PASSWORD})
class DeleteAccountSerializer(RequestSerializer):
    password = PasswordField(required=False, help_text="A guest has none.")


@example({"label": "My bot"})
class NewTokenSerializer(RequestSerializer):
    label = NameField(required=False)  # type: ignore[assignment]
    username = NameField(required=False, help_text="With `password`, in place of a token.")
    password = PasswordField(required=False)


class MeSerializer(ReplySerializer):
    player = PlayerSerializer()


class CredentialsSerializer(MeSerializer):
    token = TextField(
        example="fw_1f…", help_text="Send it as `Authorization: Bearer TOKEN`. It is shown once."
    )


class RecoveryCodeSerializer(MeSerializer):
    recovery_code = TextField(
        example=_CODE, help_text="Replaces a forgotten password, once. It is shown once."
    )


class TokenSerializer(ReplySerializer):
    id = IdField()
    label = TextField(example="My bot")  # type: ignore[assignment]
    prefix = TextField(
        example="fw_1f09c2",
        allow_null=True,
        help_text="How the token begins. Null for one from release 1.0, until it is next used.",
    )
    created_at = DateTimeField()
    last_used_at = DateTimeField(allow_null=True, help_text="To within five minutes.")


class TokensSerializer(ReplySerializer):
    results = TokenSerializer(many=True)
