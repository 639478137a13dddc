from django.contrib.sessions.backends.base import SessionBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.operations import operation
from games.api.parsing import body_of
from games.limits import caller_of
from games.players.auth import CookieAuthentication, player_of
from games.reviews.api import ask_for_review, review_view
from games.rules.refusal import Refusal
from rooms.daily import commands
from rooms.daily.dates import earliest_today, open_date
from rooms.daily.models import Run, RunReview
from rooms.daily.serializers import DailyReviewSerializer, DailySerializer, DailyShotSerializer
from rooms.daily.view import view

TAG = "Daily fleet"
dated = extend_schema(
    parameters=[
        OpenApiParameter(
            "date",
            {"type": "string", "format": "date"},
            OpenApiParameter.PATH,
            description="Open from when it begins anywhere on Earth.",
            examples=[OpenApiExample("An earlier day", "2025-01-31")],
        )
    ]
)


@dated
class Daily(APIView):
    @operation(TAG, "Read a daily fleet", DailySerializer)
    def get(self, request: Request, date: str) -> Response:
        """The hash of that date's fleet, and your own run at it."""
        day, player_id = commands.day_of(open_date(date), caller_of(request)), request.user.pk
        run = day.runs.filter(player=player_id).first() if player_id else None
        return Response(view(day, player_id, run))


@dated
class DailyShots(APIView):
    @operation(TAG, "Fire at a daily fleet", DailySerializer, body=DailyShotSerializer, token=True)
    def post(self, request: Request, date: str) -> Response:
        """Answered at once. The same square again is a success, and fires nothing."""
        when, player, caller = open_date(date), player_of(request), caller_of(request)
        body = DailyShotSerializer.read(body_of(request))
        day = commands.day_of(when, caller)
        run = commands.fire(day, player.id, caller=caller, **body)
        if run.finished_at and isinstance(request.successful_authenticator, CookieAuthentication):
            _renew(request.session)
        return Response(view(day, player.id, run))


@dated
class DailyReview(APIView):
    @operation(TAG, "Read a daily review", DailyReviewSerializer, token=True)
    def get(self, request: Request, date: str) -> Response:
        """The luck and skill of your own finished run, or how far their making has got."""
        review = RunReview.objects.filter(pk=_finished_run(request, date)).first()
        return Response(review_view(review))

    @operation(TAG, "Ask for a daily review", DailyReviewSerializer, token=True)
    def post(self, request: Request, date: str) -> Response:
        """Queues it, unless it is made or on its way. Then poll it."""
        review = ask_for_review(RunReview, _finished_run(request, date), request)
        return Response(review_view(review))


def _finished_run(request: Request, date: str) -> int:
    run = Run.objects.filter(day=open_date(date), player=player_of(request)).first()
    if not (run and run.finished_at):
        raise Refusal("wrong_status", _("Sink the whole fleet first."))
    return run.pk


def _renew(session: SessionBase) -> None:
    """A cookie lasts a year from when it was last saved, and a guest's streak may be longer."""
    if session.get("renewed") != (today := str(earliest_today())):
        session["renewed"] = today
