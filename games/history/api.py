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
from games.api.query import changed_query
from games.api.replies import GameSerializer
from games.history import export, refunds, replies, statistics
from games.history.changed_players import OVERLAP, changed_players
from games.history.cursors import Cursor
from games.history.queries import ExportQuery, LeaderboardQuery, ListQuery, PlayersQuery
from games.history.records import signed_records, signed_view
from games.history.search import Page, Search, finished_games, open_games
from games.links import absolute_url
from games.models import StoredGame
from games.now import now
from games.players.accounts import personal_data
from games.players.auth import player_of
from games.players.models import Player
from games.players.names import MAX_TYPED, parse_name
from games.rules.game import Game
from games.rules.refusal import Refusal
from games.rules.view import Json, timestamp

MAX_NEVER_TAKEN = 1000  # in a data download, which holds them in memory


class GameList(APIView):
    @operation("History", "List games", replies.GamePageSerializer, query=ListQuery, cached=True)
    def get(self, request: Request) -> HttpResponseBase:
        """Finished games, the last to finish first unless told. Follow `next` until it is null."""
        asked = ListQuery.read(request.query_params)
        if asked.pop("status", None) == "open":
            page = open_games(Search(**asked), request.user.pk)
            views = [signed_view(game, request.user.pk) for game in page.games]
            return Response(_page_json(request, page, views))
        search = Search(**asked).made_by(request.user.pk)
        page = finished_games(search)
        body = _page_json(request, page, signed_records(page.games, request.user.pk))
        if search.order == "oldest" and not page.next:
            body["resume"] = _address(request, cursor=_last_place(page.games) or search.cursor)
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
        return _download(
            request, export.stream(search, form, request.user.pk, limits.caller_of(request)), form
        )


class MyData(APIView):
    @operation("Account", "Download your data", replies.PlayerDataSerializer, token=True)
    def get(self, request: Request) -> HttpResponseBase:
        """All that the site keeps about you, with every game of yours, open ones first."""
        limits.EXPORTS.spend(limits.caller_of(request))
        player = player_of(request)
        fields = {"player": statistics.profile(player.id, player.id)} | personal_data(player)
        form = export.json_document("fairwater-data.json", fields, _games_outside_history(player))
        chunks = export.stream(
            Search(player=player.id, unlisted=True), form, player.id, limits.caller_of(request)
        )
        return _download(request, chunks, form)


class Players(APIView):
    @operation("Players", "Find players", replies.PlayerPageSerializer, query=PlayersQuery)
    def get(self, request: Request) -> Response:
        """The account with a `name`, unless it is banned. Never a guest.

        Or, with `changed_since`, those in the public history who were renamed, labelled a program
        or deleted. A deleted player's name is null.
        """
        asked, began = PlayersQuery.read(request.query_params), now()
        if "changed_since" not in asked:
            player = Player.objects.with_name(parse_name(asked.get("name"), "name", MAX_TYPED))
            found = [player.person._asdict()] if player and player.is_active else []
            return Response({"results": found, "next": None, "resume": None})
        if "name" in asked:
            raise Refusal("invalid", _("Give name or changed_since, not both."), "name")
        players, place = changed_players(asked["changed_since"], asked.get("cursor"))
        resume = _address(request, changed_since=timestamp(began - OVERLAP), cursor=None)
        return Response(
            {
                "results": [each.person._asdict() for each in players],
                "next": place and _address(request, cursor=place),
                "resume": None if place else resume,
            }
        )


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


class Refunds(APIView):
    @operation("History", "List refunds", replies.RefundListSerializer)
    def get(self, request: Request) -> Response:
        """Every rating loss that was given back because its winner was banned, the oldest first."""
        limits.EXPORTS.spend(limits.caller_of(request))
        return Response({"results": refunds.listed()})


def _page_json(request: Request, page: Page, results: list[Json]) -> Json:
    following = page.next and _address(request, cursor=page.next.cursor)
    return {"results": results, "next": following, "resume": None}


def _last_place(games: list[Game]) -> Cursor | None:
    return Cursor(games[-1].finished_at, games[-1].id) if games and games[-1].finished_at else None


def _address(request: Request, **changes: object) -> str:
    return absolute_url(request, request.path + changed_query(request.query_params, changes))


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


def _games_outside_history(player: Player) -> list[Json]:
    unfinished = StoredGame.objects.unfinished().of(player.id)
    never_taken = StoredGame.objects.never_taken().filter(player_0=player.id)
    latest = never_taken.order_by("-finished_at")[:MAX_NEVER_TAKEN]
    return [signed_view(game, player.id) for game in unfinished.as_games() + latest.as_games()]
