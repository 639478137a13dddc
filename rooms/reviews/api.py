from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import limits
from games.models import StoredGame
from games.reviews.models import Review
from games.rules.refusal import Refusal
from rooms.reviews import description

LONGEST_QUEUE = 100
KEEP_A_DAY = "public, max-age=86400"


class GameReview(APIView):
    authentication_classes = []  # whoever can see a finished game may have it reviewed

    @description.READ
    def get(self, request: Request, game_id: str) -> Response:
        review = _review_of(game_id)
        done = review and review.status == "done"
        return Response(_shown(review), headers={"Cache-Control": KEEP_A_DAY} if done else None)

    @description.ASK
    def post(self, request: Request, game_id: str) -> Response:
        review = _review_of(game_id)
        if review is None or review.status == "failed":
            limits.REVIEWS.spend(limits.caller_of(request))
            if Review.objects.pending().count() >= LONGEST_QUEUE:
                detail = "Too many reviews are waiting to be made. Try again in a minute."
                raise Refusal("unavailable", detail, retry_after=60)
            review = Review.objects.enqueue(game_id)
        return Response(_shown(review), status=200 if review.status == "done" else 202)


def _review_of(game_id: str) -> Review | None:
    if StoredGame.objects.load(game_id).status != "finished":
        raise Refusal("wrong_status", "A game can be reviewed only once it is over.")
    return Review.objects.filter(pk=game_id).first()


def _shown(review: Review | None) -> dict[str, object]:
    if review is None:
        return {"status": "absent", "progress": 0, "report": None}
    return {"status": review.status, "progress": round(review.progress, 2), "report": review.report}
