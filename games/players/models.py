import hashlib
import secrets
import unicodedata
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone

from games.ids import MAX_LENGTH, new_id
from games.players.likeness import likeness
from games.players.names import MAX_NAME, MAX_TYPED, guest_name, parse_name
from games.rules.game import Person
from games.rules.refusal import Refusal
from games.rules.view import Json, timestamp
from games.storage.locks import advisory_lock

REGISTERED = Q(username__isnull=False)
MAX_TOKENS_PER_PLAYER = 20


class PlayerManager(BaseUserManager["Player"]):
    @transaction.atomic
    def create_guest(self, name: str | None = None) -> "Player":
        guest = self.model()
        guest.set_unusable_password()
        if name:
            guest.claim(name)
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
            host.register(parse_name(username, "username"))
        except Refusal as refusal:
            raise ValidationError(refusal.detail) from None
        host.save()
        return host

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=self.model.normalize_username(username or ""))


class Player(AbstractBaseUser):
    """A guest is a player with no username and no password. Signing up keeps the row."""

    id = models.CharField(primary_key=True, max_length=MAX_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_NAME, null=True)  # noqa: DJ001 (null once deleted)
    likeness = models.TextField(blank=True, editable=False)  # of a name that was chosen
    username = models.CharField(max_length=500, unique=True, null=True, blank=True)  # case folded
    is_active = models.BooleanField(default=True)  # false once banned or deleted
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    registered_at = models.DateTimeField(null=True, editable=False)
    access_changed_at = models.DateTimeField(null=True, editable=False, db_index=True)

    objects = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        indexes = [models.Index(fields=["likeness"], name="player_likeness")]
        constraints = [
            models.UniqueConstraint(
                fields=["likeness"], condition=REGISTERED, name="one_account_a_likeness"
            )
        ]

    def __str__(self) -> str:
        return self.name or self.id

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        if not isinstance(username, str) or len(username) > MAX_TYPED:
            return username
        return " ".join(unicodedata.normalize("NFKC", username).casefold().split())

    @property
    def person(self) -> Person:
        return Person(self.id, self.name)

    @property
    def is_registered(self) -> bool:
        return self.username is not None

    def has_perm(self, permission: str, obj: object = None) -> bool:
        return self.is_active and self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff

    def claim(self, name: str) -> list[str]:
        """Take a name that is unlike every account's. Save in the same transaction.

        An account's name is its own, so guests who bear its like lose it. Returns their ids.
        """
        self._require_free(name, "name")
        return self._take(name)

    def register(self, username: str) -> list[str]:
        """As `claim`, for the name that this player will sign in with."""
        self._require_free(username, "username")
        self.username, self.registered_at = self.normalize_username(username), timezone.now()
        return self._take(username)

    def _require_free(self, name: str, field: str) -> None:
        key = likeness(name)
        if not key:
            raise Refusal("invalid", f"A {field} needs more than punctuation.", field)
        advisory_lock(key)
        alike = Q(REGISTERED, likeness=key) | Q(username=self.normalize_username(name))
        if Player.objects.filter(alike).exclude(pk=self.pk).exists():
            detail = f"That {field}, or one very like it, belongs to an account. Choose another."
            raise Refusal("invalid", detail, field)

    def _take(self, name: str) -> list[str]:
        self.name, self.likeness = name, likeness(name)
        if not self.is_registered:
            return []
        namesakes = Player.objects.filter(likeness=self.likeness).exclude(pk=self.pk)
        displaced = list(namesakes.values_list("pk", flat=True))
        namesakes.update(name=guest_name(), likeness="")
        return displaced

    def recheck_sockets(self) -> None:
        """Have every web process close this player's sockets whose token or login has ended."""
        self.access_changed_at = timezone.now()
        self.save(update_fields=["access_changed_at"])


class TokenManager(models.Manager["Token"]):
    def issue(self, player: Player, label: object = None) -> str:
        """A new token. Only its hash is kept, so this is the one time that it can be seen."""
        if player.tokens.count() >= MAX_TOKENS_PER_PLAYER:
            raise Refusal("invalid", f"You have {MAX_TOKENS_PER_PLAYER} tokens. Revoke one first.")
        secret = f"fw_{secrets.token_hex(32)}"
        label = "" if label in (None, "") else parse_name(label, "label")
        self.create(player=player, label=label, digest=_digest(secret))
        return secret

    def revoke(self, player: Player, token_id: str) -> None:
        token = player.tokens.in_bulk().get(token_id)
        if token is None:
            raise Refusal("not_found", "You have no token with that id.")
        token.delete()
        player.recheck_sockets()

    def owner(self, secret: str) -> Player | None:
        return Player.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


class Token(models.Model):
    id = models.CharField(primary_key=True, max_length=MAX_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=MAX_NAME, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = TokenManager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.id

    def as_json(self) -> Json:
        return {"id": self.id, "label": self.label, "created_at": timestamp(self.created_at)}


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()
