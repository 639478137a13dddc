from datetime import timedelta

from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import limits
from games.api.operations import operation
from games.models import StoredGame
from games.now import now
from games.reviews.models import QueuedReview, Review, ReviewQuerySet
from games.reviews.serializers import ReviewSerializer
from games.rules.refusal import Refusal

LONGEST_QUEUE = 100
TURN = timedelta(seconds=10)  # longer than a review takes
CACHE_FOR_A_DAY = "public, max-age=86400"


@method_decorator(gzip_page, name="dispatch")  # a report is large, and holds nothing secret
class GameReview(APIView):
    authentication_classes = []  # whoever can see a finished game may have it reviewed

    @operation("History", "Read a review", ReviewSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """The odds of every shot of a finished game, or how far their making has got."""
        _require_finished(game_id)
        review = Review.objects.filter(pk=game_id).first()
        done = review and review.status == "done"
        return Response(
            review_view(review), headers={"Cache-Control": CACHE_FOR_A_DAY} if done else None
        )

    @operation("History", "Ask for a review", ReviewSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Queues the review of a finished game, unless it is made or on its way. Then poll it."""
        _require_finished(game_id)
        return Response(review_view(ask_for_review(Review, game_id, request)))


def ask_for_review(model: type[QueuedReview], key: str | int, request: Request) -> QueuedReview:
    queue = ReviewQuerySet(model)
    review = queue.filter(pk=key).first()
    if review and review.status != "failed":
        return review
    # People take turns: each earlier request puts this one further back.
    place = now() + TURN * limits.REVIEWS.spend(limits.caller_of(request))
    if queue.pending().filter(asked_at__lte=place).count() >= LONGEST_QUEUE:
        detail = _("Too many reviews are waiting to be made. Try again in a minute.")
        raise Refusal("unavailable", detail, retry_after=60)
    return queue.enqueue(key, place)


def review_view(review: QueuedReview | None) -> dict[str, object]:
    if review is None:
        return {"status": "absent", "progress": 0, "report": None}
    return {"status": review.status, "progress": round(review.progress, 2), "report": review.report}


def _require_finished(game_id: str) -> None:
    if StoredGame.objects.load(game_id).status != "finished":
        raise Refusal("wrong_status", _("A game can be reviewed only once it is over."))
