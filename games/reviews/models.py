"""A review is one row from the moment it is asked for, so it is made once however callers race."""

from datetime import timedelta
from typing import Literal

from django.db import models

from games.models import StoredGame
from games.now import now
from games.rules.view import Json

LEASE = timedelta(seconds=6)  # a process silent for this long is taken to be dead
MAX_ATTEMPTS = 3

PENDING = models.Q(due_at__isnull=False)
Status = Literal["queued", "working", "done", "failed"]


class ReviewQuerySet(models.QuerySet["Review"]):
    def pending(self) -> "ReviewQuerySet":
        return self.filter(PENDING)

    def enqueue(self, game_id: str) -> "Review":
        """Queue a review that is new, or has failed. Any other stays as it is."""
        fresh = {"asked_at": now(), "due_at": now(), "attempts": 0, "progress": 0}
        self.filter(~PENDING, pk=game_id, report__isnull=True).update(**fresh)
        return self.get_or_create(pk=game_id, defaults=fresh)[0]

    def claim(self) -> "Review | None":
        """The review that has waited longest, now leased to this caller alone."""
        for review in self.filter(due_at__lte=now()).order_by("asked_at"):
            unclaimed = self.filter(pk=review.pk, due_at=review.due_at, attempts=review.attempts)
            review.attempts += 1
            if review.attempts > MAX_ATTEMPTS:
                unclaimed.update(due_at=None, progress=0)
            elif unclaimed.update(due_at=now() + LEASE, attempts=review.attempts, progress=0):
                return review
        return None


class Review(models.Model):
    game = models.OneToOneField(StoredGame, models.CASCADE, primary_key=True, related_name="+")
    asked_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)  # when it may be claimed; null once done or failed
    attempts = models.SmallIntegerField()
    progress = models.FloatField()
    report = models.JSONField(null=True)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=PENDING, name="review_due")]

    def __str__(self) -> str:
        return self.game_id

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
        return Review.objects.pending().filter(pk=self.pk, attempts=self.attempts)
