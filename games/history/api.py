from collections.abc import AsyncIterator

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import limits
from games.api.caching import with_etag
from games.api.operations import operation
from games.api.query import with_cursor
from games.api.replies import GameSerializer
from games.history import export, replies, statistics
from games.history.queries import ExportQuery, LeaderboardQuery, ListQuery
from games.history.search import Page, Search, finished_games, open_games
from games.models import StoredGame
from games.now import now
from games.players.auth import player_of
from games.players.models import Player
from games.rules.view import Json, timestamp, view


class GameList(APIView):
    @operation("History", "List games", replies.GamePageSerializer, query=ListQuery, cached=True)
    def get(self, request: Request) -> HttpResponseBase:
        """Finished games, the last to finish first. Follow `next` until it is null."""
        asked = ListQuery.read(request.query_params)
        if asked.pop("status", None) == "open":
            return Response(_shown(request, open_games(Search(**asked), request.user.pk)))
        body = _shown(request, finished_games(Search(**asked)))
        return with_etag(request, body, body["results"])


class Export(APIView):
    @operation(
        "History",
        "Export games",
        {"application/x-ndjson": GameSerializer, "text/csv": str},
        query=ExportQuery,
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Every finished game that matches, streamed: a record a line, or a row a game.

        An export that cannot finish breaks its connection, so a short one never looks whole.
        """
        limits.EXPORTS.spend(limits.caller_of(request))
        asked = ExportQuery.read(request.query_params)
        asked.pop("status", None)
        wanted = request.get_preferred_type(["application/x-ndjson", "text/csv"])
        extension = asked.pop("format", "csv" if wanted == "text/csv" else "ndjson")
        form = export.FORMATS[extension]
        chunks = export.stream(Search(**asked), form, request.user.pk)
        return _download(request, chunks, form, f"fairwater-games.{extension}")


class MyData(APIView):
    @operation("Account", "Download your data", replies.PlayerDataSerializer, token=True)
    def get(self, request: Request) -> HttpResponseBase:
        """All that the site keeps about you, with every game of yours, open ones first."""
        limits.EXPORTS.spend(limits.caller_of(request))
        player = player_of(request)
        form = export.json_document(_account(player), _all_open_games(player))
        chunks = export.stream(Search(player=player.id), form, player.id)
        return _download(request, chunks, form, "fairwater-data.json")


class PlayerDetail(APIView):
    @operation("History", "Read a player", replies.ProfileSerializer)
    def get(self, request: Request, player_id: str) -> Response:
        """Statistics count the games that had a winner."""
        return Response(statistics.profile(player_id, request.user.pk))


class Leaderboard(APIView):
    @operation(
        "History", "Read the leaderboard", replies.LeaderboardSerializer, query=LeaderboardQuery
    )
    def get(self, request: Request) -> Response:
        """Quick matches between two registered players are rated."""
        asked = LeaderboardQuery.read(request.query_params)
        return Response({"results": statistics.leaderboard(**asked)})


def _shown(request: Request, page: Page) -> Json:
    moment = now()
    results = [view(game, game.seat_of(request.user.pk), moment) for game in page.games]
    following = page.next and with_cursor(request.query_params, page.next.cursor)
    return {"results": results, "next": following and request.build_absolute_uri(following)}


def _download(
    request: Request, chunks: AsyncIterator[bytes], form: export.Format, filename: str
) -> HttpResponseBase:
    headers = {
        "Content-Type": form.content_type,
        "Content-Disposition": f'attachment; filename="{filename}"',
    }
    if request.method == "HEAD":
        return HttpResponse(headers=headers)
    return StreamingHttpResponse(chunks, headers=headers)


def _account(player: Player) -> Json:
    return {
        "player": statistics.profile(player.id, player.id),
        "username": player.username,
        "registered_at": timestamp(player.registered_at),
        "last_login": timestamp(player.last_login),
        "tokens": [token.as_json() for token in player.tokens.all()],
    }


def _all_open_games(player: Player) -> list[Json]:
    games = (row.as_game() for row in StoredGame.objects.unfinished().of(player.id).with_players())
    return [view(game, game.seat_of(player.id), now()) for game in games]
