from django.contrib.sessions.models import Session
from django.db import models

from games.models import StoredGame
from games.now import now
from games.players.models import Player, Token
from games.players.sessions import SessionStore
from games.players.sign_ins import sign_in_of
from games.rules.view import Json, timestamp
from rooms.push import protocol


class VapidKeyManager(models.Manager["VapidKey"]):
    def secret(self) -> str:
        """Made when it is first needed. Processes that race all get the same."""
        return self.get_or_create(pk=1, defaults={"secret": protocol.new_secret()})[0].secret


class VapidKey(models.Model):
    """The one key by which push services know this site. Never register it in the admin."""

    secret = models.CharField(max_length=64)

    objects = VapidKeyManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return protocol.public_key(self.secret)


class Subscription(models.Model):
    """One browser's address. It goes with the session or the token that gave it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    session = models.ForeignKey(Session, models.CASCADE, related_name="+", null=True)
    token = models.ForeignKey(Token, models.CASCADE, related_name="+", null=True)
    endpoint = models.CharField(max_length=protocol.MAX_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=16)
    site = models.TextField()  # the host name that the browser used, which a service asks for
    created_at = models.DateTimeField(default=now)
    # Nothing is sent before this: a process is sending, or a retry or the limit is waited for.
    busy_until = models.DateTimeField(default=now)
    failures = models.SmallIntegerField(default=0)  # of the push that is being tried

    def __str__(self) -> str:
        return f"{self.player_id} at {protocol.origin_of(self.endpoint)}"

    @property
    def is_signed_in(self) -> bool:
        """A session that a new password has ended is kept, so that pages can say why."""
        if self.session_id is None:
            return self.player.is_active
        sign_in = sign_in_of(SessionStore(self.session_id))
        return bool(sign_in and not sign_in.ended and sign_in.player == self.player)

    def as_json(self) -> Json:
        created_at = timestamp(self.created_at)
        return {"endpoint": self.endpoint, "language": self.language, "created_at": created_at}


class QueuedPush(models.Model):
    """News of one game. All that waits for a subscription is sent as one push."""

    # With a constraint, a move would fail if the other player signed out as it was committed.
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, related_name="queued", db_constraint=False
    )
    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=16)  # a `Topic`, or one of `queue.REMINDERS`
    queued_at = models.DateTimeField(default=now)

    def __str__(self) -> str:
        return f"{self.topic} in {self.game_id}"


class Reminder(models.Model):
    """When a game's players were last reminded of it."""

    game = models.OneToOneField(StoredGame, models.CASCADE, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.game_id
