import hashlib
import secrets
import unicodedata
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import OperationalError, models, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.ids import MAX_LENGTH, new_id
from games.players.likeness import alike, likeness
from games.players.names import MAX_NAME, MAX_TYPED, guest_name, parse_name
from games.players.spelling import (
    normalize_password,
    password_forms,
    username_key,
    username_spellings,
)
from games.rules.game import Person
from games.rules.refusal import Refusal
from games.rules.view import Json, timestamp
from games.storage.locks import advisory_lock

REGISTERED = Q(username__isnull=False)
MODERATED_APPS = ("games", "moderation", "players", "tournaments")  # all that a moderator may open
MAX_TOKENS_PER_PLAYER = 20
TOKEN_PREFIX_LENGTH = 9  # `fw_` and six digits
LAST_USE_PRECISION = timedelta(minutes=5)  # so that using a token is seldom a write


class PlayerManager(BaseUserManager["Player"]):
    @transaction.atomic
    def create_guest(self, name: str | None = None, *, program: bool = False) -> "Player":
        guest = self.model(is_program=program)
        guest.set_unusable_password()
        if name:
            guest.set_name(name)
        else:
            guest.name = guest_name()
        guest.save(force_insert=True)
        return guest

    @transaction.atomic
    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        host = self.create_guest()
        host.is_staff = True
        host.set_password(password)
        try:
            name = parse_name(username, "username")
            host.set_username(name)
            host.set_name(name)
        except Refusal as refusal:
            raise ValidationError(refusal.detail) from None
        host.save()
        return host

    def get_by_natural_key(self, username: str | None) -> "Player":
        if player := self.with_username(username or ""):
            return player
        raise self.model.DoesNotExist

    def with_username(self, typed: str) -> "Player | None":
        """The account that someone means, in whatever case and on whatever keyboard they typed."""
        return self._find(typed, "username")

    def with_name(self, typed: str) -> "Player | None":
        """Likewise by the name that is shown, which the host may have changed."""
        return self._find(typed, "name")

    def _find(self, typed: str, field: str) -> "Player | None":
        if len(typed) > MAX_TYPED:
            return None
        username, key = self.model.normalize_username(typed), username_key(typed)
        similar = Q(username=username) | Q(likeness__in=[*map(likeness, username_spellings(typed))])
        accounts = sorted(self.filter(REGISTERED, similar), key=lambda it: it.username != username)
        return next((it for it in accounts if username_key(getattr(it, field) or "") == key), None)


class Player(AbstractBaseUser):
    """A guest is a player with no username and no password. Signing up keeps the row."""

    id = models.CharField(primary_key=True, max_length=MAX_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_NAME, null=True)  # noqa: DJ001 (null once deleted)
    likeness = models.TextField(blank=True, editable=False)  # of a name that was chosen
    username = models.CharField(max_length=500, unique=True, null=True, blank=True)  # case folded
    is_active = models.BooleanField(default=True)  # false once banned or deleted
    ban_reason = models.CharField(max_length=200, blank=True, default="", db_default="")
    is_staff = models.BooleanField(default=False)  # a host
    is_moderator = models.BooleanField(default=False, db_default=False)
    is_program = models.BooleanField(default=False, editable=False)  # its word, or a moderator's
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    registered_at = models.DateTimeField(null=True, editable=False)
    access_changed_at = models.DateTimeField(null=True, editable=False, db_index=True)
    changed_at = models.DateTimeField(null=True, editable=False)  # how their games show them
    name_locked = models.BooleanField(default=False)  # by the host, who chose the name
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    recovery_code_created_at = models.DateTimeField(null=True, editable=False)

    objects = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        indexes = [
            models.Index(fields=["likeness"], name="player_likeness"),
            models.Index(fields=["changed_at", "id"], name="player_changed"),
        ]
        verbose_name = gettext_lazy("player")
        verbose_name_plural = gettext_lazy("players")

    def __str__(self) -> str:
        return self.name or self.id

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        if not isinstance(username, str) or len(username) > MAX_TYPED:
            return username
        return " ".join(unicodedata.normalize("NFKC", username).casefold().split())

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.is_program)

    @property
    def is_registered(self) -> bool:
        return self.username is not None

    @property
    def is_banned(self) -> bool:
        return not self.is_active and self.name is not None

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and normalize_password(raw_password))

    def check_password(self, raw_password: str | None) -> bool:
        return any(map(super().check_password, password_forms(raw_password or "")))

    def has_perm(self, permission: str, obj: object = None) -> bool:
        return self.has_module_perms(permission.partition(".")[0])

    def has_module_perms(self, app_label: str) -> bool:
        moderates = self.is_moderator and app_label in MODERATED_APPS
        return self.is_active and (self.is_staff or moderates)

    def set_name(self, name: str) -> list[str]:
        """Take a name that is unlike every account's. Save in the same transaction.

        An account's name is its own, so guests with an alike name lose it. Returns their ids.
        """
        self._require_free(name, "name")
        self.name, self.likeness = name, likeness(name)
        self.changed_at = None if self._state.adding else timezone.now()
        if not self.is_registered:
            return []
        guests = [each.pk for each in self._others_named_like(name)]
        Player.objects.filter(pk__in=guests).update(
            name=guest_name(), likeness="", changed_at=timezone.now()
        )
        return guests

    def set_username(self, username: str, field: str = "username") -> None:
        """Take the name to sign in with. Save in the same transaction."""
        self._require_free(username, field)
        self.username = self.normalize_username(username)
        self.registered_at = self.registered_at or timezone.now()

    def _require_free(self, name: str, field: str) -> None:
        if not likeness(name):
            raise Refusal("invalid", _("A name needs more than punctuation."), field)
        # No constraint can express "alike", so this lock is what keeps accounts' names apart.
        advisory_lock(likeness(name))
        owner = Player.objects.with_username(name)
        if owner not in (None, self) or self._others_named_like(name, REGISTERED):
            detail = _("That name, or one very like it, belongs to an account. Choose another.")
            raise Refusal("invalid", detail, field)

    def _others_named_like(self, name: str, *conditions: Q) -> list["Player"]:
        others = Player.objects.filter(*conditions, likeness=likeness(name)).exclude(pk=self.pk)
        return [each for each in others.only("name") if alike(name, each.name or "")]

    def revoke_tokens(self) -> None:
        self.tokens.all().delete()
        self.recheck_sockets()

    def recheck_sockets(self) -> None:
        """Have every web process close this player's sockets whose token or sign-in has ended."""
        self.access_changed_at = timezone.now()
        self.save(update_fields=["access_changed_at"])


class TokenManager(models.Manager["Token"]):
    def issue(self, player: Player, label: object = None) -> str:
        """A new token. Only its hash is kept, so this is the one time that it can be seen."""
        if (count := player.tokens.count()) >= MAX_TOKENS_PER_PLAYER:
            detail = ngettext(
                "You have %(count)d token. Revoke one first.",
                "You have %(count)d tokens. Revoke one first.",
                count,
            )
            raise Refusal("invalid", detail % {"count": count})
        secret = f"fw_{secrets.token_hex(32)}"
        label = "" if label in (None, "") else parse_name(label, "label")
        prefix = secret[:TOKEN_PREFIX_LENGTH]
        self.create(player=player, label=label, prefix=prefix, digest=digest_of(secret))
        return secret

    def revoke(self, player: Player, token_id: str) -> None:
        token = player.tokens.in_bulk().get(token_id)
        if token is None:
            raise Refusal("not_found", _("You have no token with that id."))
        token.delete()
        player.recheck_sockets()

    def use(self, secret: str) -> Player | None:
        """The token's owner, who may be banned. Notes the use."""
        token = self.select_related("player").filter(digest=digest_of(secret)).first()
        if token is None:
            return None
        moment = timezone.now()
        if not token.last_used_at or moment - token.last_used_at > LAST_USE_PRECISION:
            with suppress(OperationalError):  # a full disk must not stop a read
                prefix = secret[:TOKEN_PREFIX_LENGTH]  # release 1.0 kept none
                self.filter(pk=token.pk).update(last_used_at=moment, prefix=prefix)
        return token.player


class Token(models.Model):
    id = models.CharField(primary_key=True, max_length=MAX_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=MAX_NAME, blank=True)
    prefix = models.CharField(max_length=TOKEN_PREFIX_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    objects = TokenManager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.id

    def as_json(self) -> Json:
        return {
            "id": self.id,
            "label": self.label,
            "prefix": self.prefix or None,
            "created_at": timestamp(self.created_at),
            "last_used_at": timestamp(self.last_used_at),
        }


class Submission(models.Model):
    """A form that was sent in the last few minutes. See `games.players.submissions`."""

    id = models.CharField(primary_key=True, max_length=64)
    page = models.CharField(max_length=64)
    outcome = models.TextField(blank=True)  # encrypted, and empty until the form is carried out
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id


def digest_of(secret: str) -> str:
    # Only for random secrets, which cannot be guessed, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()
