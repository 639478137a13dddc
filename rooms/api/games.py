import hashlib

import orjson
from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bots.roster import LEVELS
from games import limits
from games.api.auth import player_of
from games.history.api import GameList
from games.models import StoredGame
from games.now import now
from games.rules.game import Game
from games.rules.view import Json, view
from rooms import commands, matchmaking
from rooms.bodies import read_new_game
from rooms.metrics import SHOT_SECONDS


def callers_view(request: Request, game: Game) -> Json:
    return view(game, game.seat_of(request.user.pk), now())


class Games(GameList):
    def post(self, request: Request) -> Response:
        player = player_of(request)
        limits.NEW_GAMES.spend(player.id)
        commands.require_room_for_a_game(player.id)
        opponent, rules = read_new_game(request.data)
        if opponent == "anyone":
            game = matchmaking.seek(player.person, rules)
        else:
            bot = LEVELS[opponent].version if opponent in LEVELS else None
            game = commands.create(player.person, rules, bot=bot)
        return Response(callers_view(request, game), status=201)


class GameDetail(APIView):
    def get(self, request: Request, game_id: str) -> HttpResponseBase:
        game = StoredGame.objects.load(game_id)
        if matchmaking.is_seeker(game, request.user.pk):
            matchmaking.keep_seeking([game_id])
        shown = callers_view(request, game)
        response = Response(shown)
        if game.status != "finished":
            return response
        # A finished game can still gain a rematch or lose a name, so caches must ask each time.
        etag = f'W/"{hashlib.sha256(orjson.dumps(shown | {"now": None})).hexdigest()[:32]}"'
        response["ETag"] = etag
        response["Cache-Control"] = "no-cache" if shown["you"] is None else "private, no-cache"
        response["Vary"] = "Authorization, Cookie"
        return get_conditional_response(request, etag, response=response) or response


class Join(APIView):
    def post(self, request: Request, game_id: str) -> Response:
        game = commands.join(game_id, player_of(request).person).game
        return Response(callers_view(request, game))


class SeatedCommand(APIView):
    command: str

    def post(self, request: Request, game_id: str) -> Response:
        outcome = commands.play(self.command, game_id, player_of(request).id, lambda: request.data)
        return Response(callers_view(request, outcome.game))


class Draft(SeatedCommand):
    command = "draft"


class ConfirmFleet(SeatedCommand):
    command = "fleet"


class Shots(SeatedCommand):
    command = "shot"

    def post(self, request: Request, game_id: str) -> Response:
        with SHOT_SECONDS.time():
            return super().post(request, game_id)


class Resign(SeatedCommand):
    command = "resign"


class Rematch(SeatedCommand):
    command = "rematch"
