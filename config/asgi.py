import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

# These need the apps that the line above has loaded.
from config.server.handler import PooledHandler  # noqa: E402
from config.server.proxy import as_sent_by_client  # noqa: E402
from config.server.static import StaticCache  # noqa: E402
from rooms.service import service  # noqa: E402
from rooms.sockets.consumer import GameConsumer  # noqa: E402

consumer: Any = GameConsumer.as_asgi()
routes: list[Any] = [
    re_path(r"^ws/games/(?P<game_id>[A-Za-z0-9]+)/?$", consumer),
    re_path("", consumer, {"game_id": ""}),  # closes with "not found"
]
router = ProtocolTypeRouter({"http": StaticCache(PooledHandler()), "websocket": URLRouter(routes)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    service.start()
    sent: Any = as_sent_by_client(scope)
    await router(sent, receive, send)
