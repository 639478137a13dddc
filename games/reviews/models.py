"""A review is one row from the moment it is asked for, so it is made once however callers race."""

from datetime import datetime, timedelta
from typing import Any, Literal, Self

from django.db import models

from games.models import StoredGame
from games.now import now
from games.rules.game import Game
from games.rules.view import Json

LEASE = timedelta(seconds=6)  # a process silent for this long is taken to be dead
MAX_ATTEMPTS = 3

PENDING = models.Q(due_at__isnull=False)
Status = Literal["queued", "working", "done", "failed"]


class ReviewQuerySet(models.QuerySet["QueuedReview"]):
    def pending(self) -> Self:
        return self.filter(PENDING)

    def enqueue(self, key: str | int, place: datetime | None = None) -> "QueuedReview":
        """Queue a review that is new, or has failed. Any other stays as it is."""
        fresh = {"asked_at": place or now(), "due_at": now(), "attempts": 0, "progress": 0}
        self.filter(~PENDING, pk=key, report__isnull=True).update(**fresh)
        return self.get_or_create(pk=key, defaults=fresh)[0]

    def claim(self) -> "QueuedReview | None":
        """The first in the queue, now leased to this caller alone."""
        for review in self.filter(due_at__lte=now()).order_by("asked_at"):
            unclaimed = self.filter(pk=review.pk, due_at=review.due_at, attempts=review.attempts)
            review.attempts += 1
            if review.attempts > MAX_ATTEMPTS:
                unclaimed.update(due_at=None, progress=0)
            elif unclaimed.update(due_at=now() + LEASE, attempts=review.attempts, progress=0):
                return review
        return None


class QueuedReview(models.Model):
    """A queue of its own for each kind of subject, whose key is the review's."""

    asked_at = models.DateTimeField()  # its place in the queue, which may be a later time
    due_at = models.DateTimeField(null=True)  # when it may be claimed; null once done or failed
    attempts = models.SmallIntegerField()
    progress = models.FloatField()
    report = models.JSONField(null=True)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["due_at"], condition=PENDING, name="%(class)s_due")]

    def __str__(self) -> str:
        return str(self.pk)

    def subject(self) -> Any:
        raise NotImplementedError

    @property
    def status(self) -> Status:
        if self.due_at is None:
            return "failed" if self.report is None else "done"
        return "working" if self.attempts else "queued"

    def renew(self, progress: float) -> bool:
        """Extend the lease. False means that it has passed to another process."""
        return bool(self._while_held().update(due_at=now() + LEASE, progress=progress))

    def release(self) -> None:
        self._while_held().update(due_at=now())

    def finish(self, report: Json) -> None:
        self._while_held().update(due_at=None, progress=1, report=report)

    def _while_held(self) -> ReviewQuerySet:
        return ReviewQuerySet(type(self)).pending().filter(pk=self.pk, attempts=self.attempts)


class Review(QueuedReview):
    game = models.OneToOneField(StoredGame, models.CASCADE, primary_key=True, related_name="+")

    def subject(self) -> Game:
        return StoredGame.objects.load(self.game_id)
