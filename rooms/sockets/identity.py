"""Who is on the other end of a socket, and whether they still are."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie

from games.players.auth import bearer_of
from games.players.models import Player
from games.players.sessions import SessionStore
from games.rules.refusal import Refusal


@dataclass(slots=True)
class Identity:
    authorization: str | None = field(default=None, repr=False)
    session_key: str | None = field(default=None, repr=False)
    player_id: str | None = None
    checked_access: datetime | None = None  # the player's `access_changed_at` when last looked up

    @classmethod
    def claimed_in(cls, headers: dict[str, str]) -> Self:
        if authorization := headers.get("authorization"):
            return cls(authorization=authorization)
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        # A browser sends the cookie whichever site's page opens the socket.
        if session_key and headers.get("origin", "").lower() not in _own_origins(headers):
            raise Refusal("forbidden", "Only this site's own pages may connect with its cookie.")
        return cls(session_key=session_key)

    def look_up(self) -> None:
        """Find the player. Once found, a player who can no longer be found is refused."""
        player = bearer_of(self.authorization) if self.authorization else self._signed_in()
        if player:
            self.player_id, self.checked_access = player.id, player.access_changed_at
        elif self.player_id:
            raise Refusal("unauthenticated", "You have been signed out.")

    def _signed_in(self) -> Player | None:
        if not self.session_key:
            return None
        request = HttpRequest()
        request.session = SessionStore(self.session_key)
        user = auth.get_user(request)
        return user if isinstance(user, Player) else None


def _own_origins(headers: dict[str, str]) -> list[str]:
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    return [f"{scheme}://{headers.get('host', '').lower()}" for scheme in ("http", "https")]
