from typing import Any

from django.urls import re_path

from rooms.feeds.consumers import FeedConsumer, LobbyConsumer
from rooms.sockets.consumer import GameConsumer
from rooms.tournaments.feed import TournamentConsumer

_game: Any = GameConsumer.as_asgi()
_me: Any = FeedConsumer.as_asgi()
_lobby: Any = LobbyConsumer.as_asgi()
_tournament: Any = TournamentConsumer.as_asgi()

websocket_urlpatterns: list[Any] = [
    re_path(r"^ws/games/(?P<game_id>[A-Za-z0-9]+)/?$", _game),
    re_path(r"^ws/me/?$", _me),
    re_path(r"^ws/lobby/?$", _lobby),
    re_path(r"^ws/tournaments/(?P<tournament_id>[A-Za-z0-9]+)/?$", _tournament),
    re_path("", _game, {"game_id": ""}),  # closes with "not found"
]
