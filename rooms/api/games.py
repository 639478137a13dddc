from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bots.roster import LEVELS
from games import limits
from games.api.caching import with_etag
from games.api.operations import operation
from games.api.parsing import body_of
from games.api.replies import GameSerializer
from games.history.api import GameList
from games.history.records import signed_view
from games.models import StoredGame
from games.players.auth import player_of
from games.rules.view import rules_view
from rooms import bodies, commands, matchmaking, presence
from rooms.challenges.commands import challenge
from rooms.metrics import SHOT_SECONDS


class Games(GameList):
    @operation(
        "Play",
        "Start a game",
        GameSerializer,
        status=201,
        body=bodies.NewGameSerializer,
        token=True,
    )
    def post(self, request: Request) -> Response:
        """Against a bot's level, a `friend` who is given the link, or `anyone` (a quick match).

        Seeking is safe to repeat, but follow the id in the answer. A seeker with no socket open
        and no read of the game for 30 seconds is dropped.
        """
        player = player_of(request)
        limits.NEW_GAMES.spend(player.id)
        limits.NEW_GAMES_PER_ADDRESS.spend(caller := limits.caller_of(request))
        commands.require_room_for_a_game(player.id)
        opponent, rules, invite = bodies.read_new_game(body_of(request))
        if invite:
            game = challenge(player.person, invite, rules)
        elif opponent == "anyone":
            if not bodies.has_usual_timers(rules):  # or one pupil's script would stop the class
                limits.KINDS_OF_SEARCH.spend_once(caller, str(rules_view(rules)))
            game = matchmaking.seek(player.person, rules)
        else:
            bot = LEVELS[opponent].version if opponent in LEVELS else None
            game = commands.create(player.person, rules, bot=bot)
        return Response(signed_view(game, request.user.pk), status=201)


class GameDetail(APIView):
    @operation("Play", "Read a game", GameSerializer, cached=True)
    def get(self, request: Request, game_id: str) -> HttpResponseBase:
        """Anyone with the id may watch. A finished game carries an `ETag`."""
        game = StoredGame.objects.load(game_id)
        presence.mark_present(game, request.user.pk)
        shown = signed_view(game, request.user.pk)
        return with_etag(request, shown, [shown]) if game.finished_at else Response(shown)


class Join(APIView):
    @operation("Play", "Join a game", GameSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """Takes the free seat. For someone already seated it changes nothing.

        Accepting a quick match ends your own searches. If its seeker has just accepted yours,
        the answer is that game, so follow its id.
        """
        game = matchmaking.join(game_id, player_of(request).person)
        return Response(signed_view(game, request.user.pk))


class Decline(APIView):
    @operation("Play", "Decline a challenge", GameSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """For the player who was challenged. The game is aborted."""
        game = commands.decline(game_id, player_of(request).id).game
        return Response(signed_view(game, request.user.pk))


class Draft(APIView):
    @operation("Play", "Save a draft", GameSerializer, body=bodies.SaveDraftSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """Private. If placement time runs out, these ships stay and the rest are placed for you."""
        return _play("draft", request, game_id)


class ConfirmFleet(APIView):
    @operation(
        "Play", "Confirm your fleet", GameSerializer, body=bodies.ConfirmFleetSerializer, token=True
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Locks the fleet and publishes its commitment. The same request again is a success.

        From a sealed seat it reveals, and must hash to the commitment. In mid-game that hands the
        fleet to the host, who answers from then on.
        """
        return _play("fleet", request, game_id)


class Seal(APIView):
    @operation("Play", "Seal your fleet", GameSerializer, body=bodies.SealSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """Instead of confirming a fleet, gives only its hash. Safe to repeat.

        You then answer each shot at it yourself, and must reveal it to win: follow `awaiting`.
        """
        return _play("seal", request, game_id)


class Shots(APIView):
    @operation("Play", "Fire a shot", GameSerializer, body=bodies.FireSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """With `n`, a retry is safe: the same `n` and square again succeeds and fires nothing."""
        with SHOT_SECONDS.time():
            return _play("shot", request, game_id)


class Answer(APIView):
    @operation("Play", "Answer a shot", GameSerializer, body=bodies.AnswerSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """A sealed seat's answer to the shot in `awaiting`. Safe to repeat."""
        return _play("answer", request, game_id)


class Resign(APIView):
    @operation("Play", "Resign", GameSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """Before the second shot nobody wins, except in a tournament.

        From a sealed seat that has won but not yet revealed, it gives the win up.
        """
        return _play("resign", request, game_id)


class Claim(APIView):
    @operation("Play", "Claim a win on time", GameSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """In a game made with `claim`, while the other seat is `overdue`. It ends as a timeout."""
        return _play("claim", request, game_id)


class Ready(APIView):
    @operation("Play", "Start a game that waits for you", GameSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """For the seat in `held_for`. Any other command of that seat starts the clock too."""
        return _play("ready", request, game_id)


class OwnPace(APIView):
    @operation("Play", "Move an invitation to your own pace", GameSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """Ends your live invitation or search. `rematch` is the new game, where its link leads."""
        return _play("own_pace", request, game_id)


class CallOff(APIView):
    @operation("Play", "Call off a restored game", GameSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """For either player of a game that is `restored` and not yet decided. It is cancelled."""
        return _play("call_off", request, game_id)


class Rematch(APIView):
    @operation("Play", "Ask for a rematch", GameSerializer, token=True)
    def post(self, request: Request, game_id: str) -> Response:
        """Offers or accepts. Once both seats have asked, `rematch` is the next game's id."""
        limits.NEW_GAMES_PER_ADDRESS.spend(limits.caller_of(request))
        return _play("rematch", request, game_id)

    @operation("Play", "Withdraw a rematch offer", GameSerializer, token=True)
    def delete(self, request: Request, game_id: str) -> Response:
        """Possible until the other seat accepts. Safe to repeat."""
        return _play("withdraw_rematch", request, game_id)


def _play(command: str, request: Request, game_id: str) -> Response:
    outcome = commands.play(command, game_id, player_of(request).id, lambda: body_of(request))
    return Response(signed_view(outcome.game, request.user.pk))
