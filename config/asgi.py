import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

# These need the apps that the line above has loaded.
from config.handler import PooledHandler  # noqa: E402
from config.proxy import as_the_client_sent_it  # noqa: E402
from config.queueing import Queueing  # noqa: E402
from rooms.service import service  # noqa: E402
from rooms.sockets.consumer import GameConsumer  # noqa: E402

consumer: Any = GameConsumer.as_asgi()
routes: list[Any] = [
    re_path(r"^ws/games/(?P<game_id>[A-Za-z0-9]+)/?$", consumer),
    re_path("", consumer, {"game_id": ""}),  # closes with "not found"
]
router = ProtocolTypeRouter({"http": Queueing(PooledHandler()), "websocket": URLRouter(routes)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    service.start()
    sent: Any = as_the_client_sent_it(scope)
    await router(sent, receive, send)
