"""`/healthz/live`: the process answers. `/healthz`: it can also serve games. And `/metrics`."""

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from config.server.metrics import metrics
from games.api.middleware import Handler
from games.models import StoredGame
from rooms.service import service


def health_checks(get_response: Handler) -> Handler:
    """Middleware, so that a probe needs neither the site's host name nor HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        match request.path.rstrip("/"):
            case "/healthz/live":
                return JsonResponse({"status": "alive"}, headers={"Cache-Control": "no-store"})
            case "/healthz":
                return _readiness()
            case "/metrics":
                return metrics(request)
        return get_response(request)

    return middleware


def _readiness() -> JsonResponse:
    try:
        StoredGame.objects.exists()
        database = True
    except (DatabaseError, InterfaceError):
        database = False
    redis = bool(service.relay and service.relay.connected) if settings.REDIS_URL else None
    # People can play on without Redis, so its loss must not take the process out of service.
    status = "unavailable" if not database else "degraded" if redis is False else "ready"
    return JsonResponse(
        {"status": status, "database": database, "redis": redis},
        status=200 if database else 503,
        headers={"Cache-Control": "no-store"} | ({} if database else {"Retry-After": "2"}),
    )
