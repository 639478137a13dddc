import codecs
from collections.abc import AsyncIterator
from dataclasses import replace

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext as _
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
from games.history.records import signed_view
from games.history.search import Page, Search, finished_games, open_games
from games.links import absolute_url
from games.models import StoredGame
from games.players.accounts import personal_data
from games.players.auth import player_of
from games.players.models import Player
from games.rules.refusal import Refusal
from games.rules.view import Json


class GameList(APIView):
    @operation("History", "List games", replies.GamePageSerializer, query=ListQuery, cached=True)
    def get(self, request: Request) -> HttpResponseBase:
        """Finished games, the last to finish first. Follow `next` until it is null."""
        asked = ListQuery.read(request.query_params)
        if asked.pop("status", None) == "open":
            return Response(_page_json(request, open_games(Search(**asked), request.user.pk)))
        body = _page_json(request, finished_games(Search(**asked).made_by(request.user.pk)))
        return with_etag(request, body, body["results"])


class Export(APIView):
    @operation(
        "History",
        "Export games",
        {"application/x-ndjson": GameSerializer, "text/csv": str},
        query=ExportQuery,
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Every finished game that matches, streamed: a record a line, or a row a game or a shot.

        An export that cannot finish breaks its connection, so a short one never looks whole.
        """
        limits.EXPORTS.spend(limits.caller_of(request))
        asked = ExportQuery.read(request.query_params)
        asked.pop("status", None)
        wanted = request.get_preferred_type(["application/x-ndjson", "text/csv"])
        name = asked.pop("format", "csv" if wanted == "text/csv" else "ndjson")
        form = export.FORMATS[name]
        if asked.pop("bom", False):
            if name == "ndjson":
                raise Refusal("invalid", _("bom goes with format=csv or format=shots."), "bom")
            form = replace(form, head=codecs.BOM_UTF8 + form.head)
        search = Search(**asked).made_by(request.user.pk)
        return _download(request, export.stream(search, form, request.user.pk), form)


class MyData(APIView):
    @operation("Account", "Download your data", replies.PlayerDataSerializer, token=True)
    def get(self, request: Request) -> HttpResponseBase:
        """All that the site keeps about you, with every game of yours, open ones first."""
        limits.EXPORTS.spend(limits.caller_of(request))
        player = player_of(request)
        fields = {"player": statistics.profile(player.id, player.id)} | personal_data(player)
        form = export.json_document("fairwater-data.json", fields, _open_games(player))
        chunks = export.stream(Search(player=player.id, unlisted=True), form, player.id)
        return _download(request, chunks, form)


class PlayerDetail(APIView):
    @operation("History", "Read a player", replies.ProfileSerializer)
    def get(self, request: Request, player_id: str) -> Response:
        """Statistics count the games that were won or lost: in all, and under each rule set."""
        return Response(statistics.profile(player_id, request.user.pk))


class Leaderboard(APIView):
    @operation(
        "History", "Read the leaderboard", replies.LeaderboardSerializer, query=LeaderboardQuery
    )
    def get(self, request: Request) -> Response:
        """Quick matches between two registered players are rated, under any rule set."""
        asked = LeaderboardQuery.read(request.query_params)
        return Response({"results": statistics.leaderboard(**asked)})


def _page_json(request: Request, page: Page) -> Json:
    results = [signed_view(game, request.user.pk) for game in page.games]
    query = page.next and with_cursor(request.query_params, page.next.cursor)
    return {"results": results, "next": query and absolute_url(request, request.path + query)}


def _download(
    request: Request, chunks: AsyncIterator[bytes], form: export.Format
) -> HttpResponseBase:
    headers = {
        "Content-Type": form.content_type,
        "Content-Disposition": f'attachment; filename="{form.filename}"',
    }
    if request.method == "HEAD":
        return HttpResponse(headers=headers)
    return StreamingHttpResponse(chunks, headers=headers)


def _open_games(player: Player) -> list[Json]:
    rows = StoredGame.objects.unfinished().of(player.id).with_players()
    return [signed_view(row.as_game(), player.id) for row in rows]
