import codecs

from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import limits
from games.api.operations import operation
from games.api.parsing import body_of
from games.players.auth import player_of
from games.rules.refusal import Refusal
from rooms.tournaments import commands, export, standings
from rooms.tournaments.models import Tournament
from rooms.tournaments.serializers import (
    HouseBotSerializer,
    NewTournamentSerializer,
    RemovalSerializer,
    ResultsQuery,
    TournamentListSerializer,
    TournamentResultsSerializer,
    TournamentSerializer,
)

TAG = "Tournaments"


class Tournaments(APIView):
    @operation(
        TAG,
        "Create a tournament",
        TournamentSerializer,
        status=201,
        body=NewTournamentSerializer,
        token=True,
    )
    def post(self, request: Request) -> Response:
        """You are its organiser, and need not play. Anyone with its link can enter or watch."""
        organiser = player_of(request)
        terms = NewTournamentSerializer.read(body_of(request))
        limits.TOURNAMENTS_PER_PLAYER.spend(organiser.id)
        limits.TOURNAMENTS_PER_ADDRESS.spend(limits.caller_of(request))
        return Response(standings.view(commands.create(organiser.id, **terms)), status=201)

    @operation(TAG, "List your tournaments", TournamentListSerializer, token=True)
    def get(self, request: Request) -> Response:
        """The latest 50 that you organise or have entered, the newest first."""
        newest = Tournament.objects.latest_of(player_of(request).id)
        return Response({"results": [standings.summary(each) for each in newest]})


class TournamentDetail(APIView):
    @operation(TAG, "Read a tournament", TournamentSerializer)
    def get(self, request: Request, tournament_id: str) -> Response:
        """The socket `/ws/tournaments/ID/` sends the same whenever it changes."""
        return _shown(tournament_id)


class Results(APIView):
    @operation(
        TAG,
        "Read the results of a tournament",
        {"application/json": TournamentResultsSerializer, "text/csv": str},
        query=ResultsQuery,
    )
    def get(self, request: Request, tournament_id: str) -> HttpResponseBase:
        """Once it has finished: the standings and every result, signed, for `fairwater verify`."""
        tournament = Tournament.objects.load(tournament_id)
        asked = ResultsQuery.read(request.query_params)
        as_csv = asked.get("format") == "csv"
        if asked.get("bom") and not as_csv:
            raise Refusal("invalid", _("bom goes with format=csv."), "bom")
        if tournament.status != "finished":
            raise Refusal("wrong_status", _("This tournament has not finished yet."))
        limits.EXPORTS.spend(limits.caller_of(request))
        if not as_csv:
            return Response(export.signed_results(tournament))
        table = codecs.BOM_UTF8 * asked.get("bom", False) + export.results_csv(tournament)
        saved_as = {"Content-Disposition": 'attachment; filename="fairwater-results.csv"'}
        return HttpResponse(table, "text/csv; charset=utf-8", headers=saved_as)


class Join(APIView):
    @operation(TAG, "Join a tournament", TournamentSerializer, token=True)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Also brings you back after leaving or sitting out. Only an arena takes latecomers."""
        commands.join(tournament_id, player_of(request).id)
        return _shown(tournament_id)


class Leave(APIView):
    @operation(TAG, "Leave a tournament", TournamentSerializer, token=True)
    def post(self, request: Request, tournament_id: str) -> Response:
        """You lose your games under way, unless they are decided."""
        commands.leave(tournament_id, player_of(request).id)
        return _shown(tournament_id)


class HouseBots(APIView):
    @operation(TAG, "Add a house bot", TournamentSerializer, body=HouseBotSerializer, token=True)
    def post(self, request: Request, tournament_id: str) -> Response:
        """For the organiser. A house bot plays entrants only, at live pace, and has no rank."""
        organiser_id = _organiser_id(request, tournament_id)
        level = HouseBotSerializer.read(body_of(request))["level"]
        commands.add_bot(tournament_id, organiser_id, level)
        return _shown(tournament_id)


class Remove(APIView):
    @operation(TAG, "Remove an entrant", TournamentSerializer, body=RemovalSerializer, token=True)
    def post(self, request: Request, tournament_id: str) -> Response:
        """For the organiser. As if the entrant had left, but with no rank or way back."""
        organiser_id = _organiser_id(request, tournament_id)
        named = RemovalSerializer.read(body_of(request))
        commands.remove(tournament_id, organiser_id, named.get("player"), named.get("level"))
        return _shown(tournament_id)


class Start(APIView):
    @operation(TAG, "Start a tournament", TournamentSerializer, token=True)
    def post(self, request: Request, tournament_id: str) -> Response:
        """For the organiser. Entrants hear of their games on `/ws/me/`."""
        commands.start(tournament_id, player_of(request).id)
        return _shown(tournament_id)


class Stop(APIView):
    @operation(TAG, "Stop a tournament", TournamentSerializer, token=True)
    def post(self, request: Request, tournament_id: str) -> Response:
        """For the organiser. Games under way are cancelled, but one that is decided finishes."""
        commands.stop(tournament_id, player_of(request).id)
        return _shown(tournament_id)


def _organiser_id(request: Request, tournament_id: str) -> str:
    """Checked before the body is read, since 404 and 403 come before 400."""
    player_id = player_of(request).id
    commands.require_organiser(Tournament.objects.load(tournament_id), player_id)
    return player_id


def _shown(tournament_id: str) -> Response:
    return Response(standings.view(Tournament.objects.load(tournament_id)))
