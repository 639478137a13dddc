"""How much one caller may ask. Each limit is far above what a classroom on one address needs."""

import hashlib
import math
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import ip_network

import redis
from django.conf import settings
from django.core.cache import cache as local_counts
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.rules.refusal import Refusal

# These hold even with FAIRWATER_RATE_LIMITS=off.
REQUEST_BYTES = 64 * 1024
FRAME_BYTES = 16 * 1024
UNREAD_BYTES = 256 * 1024  # sent to one socket and not yet taken by its client
MAX_WAITING_FLEETS_PER_PLAYER = 3  # left for strangers
WAITING_FRAMES = 256  # received from one socket and not yet handled
MAX_UNSEEN_RESULTS = 50  # of one player
MAX_PUSH_SUBSCRIPTIONS_PER_PLAYER = 10

REQUESTS_AT_ONCE = 4  # from one address; the rest wait their turn
WAITING_REQUESTS = 2_000
MAX_FRAMES_PER_SECOND = 50
FRAME_BURST = 200
MAX_SOCKETS_PER_ADDRESS = 500
MAX_SOCKETS_PER_PROCESS = 10_000
MAX_OPEN_GAMES_PER_PLAYER = 50
MAX_OPEN_TOURNAMENTS_PER_PLAYER = 10  # organised or entered
MAX_OPEN_LEAGUES_PER_PLAYER = 3  # entered; their games are not among the open games
MAX_CHALLENGES_TO_PLAYER = 20  # waiting for an answer
MAX_BLOCKED_PLAYERS = 200
MAX_REPORTERS = 20  # counted on one report
MAX_PHRASES_PER_MINUTE = 6  # from one seat
MAX_ABANDONED_PER_HOUR = 2  # quick matches; after each further one its player must wait

_counting = threading.Lock()


@dataclass(frozen=True)
class Limit:
    """At most `most` in the `seconds` after the first, counted across processes through Redis."""

    name: str
    message: str | Promise
    most: int
    seconds: int

    def spend(self, caller: str) -> int:
        """Returns how many this caller had spent before."""
        if not settings.RATE_LIMITS:
            return 0
        count, seconds_left = _count(self._key(caller), self.seconds)
        if count > self.most:
            raise rate_limited(self.message, seconds_left)
        return count - 1

    def spend_once(self, caller: str, thing: str) -> None:
        """A thing that this caller has spent on already is free."""
        if (
            settings.RATE_LIMITS
            and _count(key := self._key(f"{caller} {thing}"), self.seconds)[0] == 1
        ):
            try:
                self.spend(caller)
            except Refusal:
                _forget(key)
                raise

    def _key(self, caller: str) -> str:
        return "fairwater:limit:" + hashlib.sha256(f"{self.name} {caller}".encode()).hexdigest()


GUESTS = Limit("guests", _("Too many new guests from your address."), 300, 3600)
NEW_GAMES = Limit("games", _("Too many new games."), 300, 600)
NEW_GAMES_PER_ADDRESS = Limit("address's games", _("Too many new games."), 3000, 600)
KINDS_OF_SEARCH = Limit(
    "searches", _("Too many searches with different rules from your address."), 24, 86_400
)
CHALLENGES = Limit("challenges", _("Too many challenges."), 30, 600)
TOURNAMENTS_PER_PLAYER = Limit("tournaments", _("Too many new tournaments."), 10, 3600)
TOURNAMENTS_PER_ADDRESS = Limit(
    "organisers", _("Too many new tournaments from your address."), 40, 3600
)
SIGN_INS_PER_ADDRESS = Limit(
    "sign-ins", _("Too many sign-in attempts from your address."), 150, 300
)
SIGN_INS_PER_ACCOUNT = Limit("account", _("Too many sign-in attempts for that account."), 30, 300)
# Under half of that, so that no one address can lock an owner out.
GUESSES = Limit("guesses", SIGN_INS_PER_ACCOUNT.message, 10, 300)
ENTRIES = Limit("entries", _("Too many changes of mind."), 30, 300)
RENAMES = Limit("renames", _("Too many name changes."), 30, 3600)
DAILY_FLEETS = Limit("daily", _("Too many daily fleets from your address."), 300, 600)
REPORTS_PER_PLAYER = Limit("reports", _("Too many reports."), 10, 3600)
REPORTS_PER_ADDRESS = Limit("reporters", _("Too many reports."), 40, 3600)
EXPORTS = Limit("exports", _("Too many exports from your address."), 60, 600)
PICTURES = Limit("pictures", _("Too many new pictures from your address."), 120, 600)
REVIEWS = Limit("reviews", _("Too many new reviews from your address."), 90, 600)
PUSH_SUBSCRIPTIONS = Limit(
    "subscriptions", _("Too many new push subscriptions from your address."), 300, 3600
)
# Nobody is told of these three.
PUSHES = Limit("pushes", "", 10, 600)  # to one browser
CHALLENGE_PUSHES = Limit("challenge pushes", "", 10, 3600)  # to one player
CHALLENGE_PUSHES_FROM_ONE = Limit("challenge pushes from one", "", 3, 3600)


def rate_limited(message: str | Promise, seconds: float) -> Refusal:
    wait = max(1, math.ceil(seconds))
    advice = ngettext("Try again in %(count)s second.", "Try again in %(count)s seconds.", wait)
    return Refusal("rate_limited", f"{message} {advice % {'count': wait}}", retry_after=wait)


def caller_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """What counts as one address: an IPv6 subscriber has a whole /64 to choose from."""
    return str(ip_network(f"{address}/64", strict=False)) if ":" in address else address


def _count(key: str, seconds: int) -> tuple[int, float]:
    """Count one more. Returns the count, and the seconds until it is forgotten."""
    if settings.REDIS_URL:
        # Without Redis each process counts for itself: a limiter must never stop a game.
        with suppress(redis.RedisError):
            steps = _redis().pipeline()
            steps.set(key, 0, ex=seconds, nx=True)
            steps.incr(key)
            steps.ttl(key)
            _, count, seconds_left = steps.execute()
            return count, seconds_left
    with _counting:
        moment = time.time()
        count, ends_at = local_counts.get(key, (0, moment + seconds))
        local_counts.set(key, (count + 1, ends_at), ends_at - moment)
    return count + 1, ends_at - moment


def _forget(key: str) -> None:
    local_counts.delete(key)
    if settings.REDIS_URL:
        with suppress(redis.RedisError):
            _redis().delete(key)


@cache
def _redis() -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=0.3,
        socket_connect_timeout=0.3,
        retry=Retry(NoBackoff(), 1),
    )
