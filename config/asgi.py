import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

# These need the apps that the line above has loaded.
from config.server.handler import PooledHandler  # noqa: E402
from config.server.proxy import as_sent_by_client  # noqa: E402
from rooms.routing import websocket_urlpatterns  # noqa: E402
from rooms.service import service  # noqa: E402

router = ProtocolTypeRouter(
    {"http": PooledHandler(), "websocket": URLRouter(websocket_urlpatterns)}
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    service.start()
    sent: Any = as_sent_by_client(scope)
    await router(sent, receive, send)
