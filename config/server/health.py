"""`/healthz/live`: the process answers. `/healthz`: it can also serve games. And `/metrics`."""

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from bots.channel_layer import why_redis_is_unfit
from config.server.metrics import metrics
from games.api.middleware import Handler
from games.storage.status import is_disk_full, try_writing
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
    database_fault, redis_fault = _database_fault(), _redis_fault()
    # People can play on without Redis, so its loss must not take the process out of service.
    status = "unavailable" if database_fault else "degraded" if redis_fault else "ready"
    redis = not redis_fault if settings.REDIS_URL else None
    detail = database_fault or redis_fault
    return JsonResponse(
        {"status": status, "database": not database_fault, "redis": redis}
        | ({"detail": detail} if detail else {}),
        status=503 if database_fault else 200,
        headers={"Cache-Control": "no-store"} | ({"Retry-After": "2"} if database_fault else {}),
    )


def _database_fault() -> str | None:
    try:
        if is_disk_full():
            return "The database's disk is full."
        try_writing()
    except (DatabaseError, InterfaceError, OSError):
        return "The database cannot be reached, or cannot be written to."
    return None


def _redis_fault() -> str | None:
    if not settings.REDIS_URL:
        return None
    if not (service.relay and service.relay.connected):
        return "Redis cannot be reached."
    return why_redis_is_unfit(settings.REDIS_URL) and "Redis refuses commands that the site needs."
