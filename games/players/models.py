import hashlib
import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from games.ids import MAX_LENGTH, new_id
from games.players.names import MAX_NAME, guest_name
from games.rules.game import Person


class PlayerManager(BaseUserManager["Player"]):
    def create_guest(self, name: str | None = None) -> "Player":
        guest = self.model(name=name or guest_name())
        guest.set_unusable_password()
        guest.save(force_insert=True)
        return guest


class Player(AbstractBaseUser):
    """A guest is a player with no username and no password. Signing up keeps the row."""

    id = models.CharField(primary_key=True, max_length=MAX_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_NAME, null=True)  # noqa: DJ001 (null once deleted)
    username = models.CharField(max_length=150, unique=True, null=True, blank=True)
    is_active = models.BooleanField(default=True)  # false once banned or deleted
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    access_changed_at = models.DateTimeField(null=True, editable=False, db_index=True)

    objects = PlayerManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name or self.id

    @property
    def person(self) -> Person:
        return Person(self.id, self.name)

    def recheck_sockets(self) -> None:
        """Have every web process close this player's sockets whose token or login has ended."""
        self.access_changed_at = timezone.now()
        self.save(update_fields=["access_changed_at"])


class TokenManager(models.Manager["Token"]):
    def issue(self, player: Player) -> str:
        """A new token. Only its hash is kept, so this is the one time that it can be seen."""
        secret = f"fw_{secrets.token_hex(32)}"
        self.create(player=player, digest=_digest(secret))
        return secret

    def owner(self, secret: str) -> Player | None:
        return Player.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


class Token(models.Model):
    id = models.CharField(primary_key=True, max_length=MAX_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = TokenManager()

    def __str__(self) -> str:
        return self.id


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()
