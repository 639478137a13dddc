"""Who is on the other end of a socket, and whether they still are."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from django.conf import settings
from django.utils.translation import gettext as _

from games.players.auth import bearer_of, own_authorization
from games.players.cookies import session_key_in
from games.players.models import Player
from games.players.sessions import SessionStore
from games.players.sign_ins import account_closed, sign_in_of, signed_out
from games.rules.refusal import Refusal


@dataclass(slots=True)
class Identity:
    authorization: str | None = field(default=None, repr=False)
    session_key: str | None = field(default=None, repr=False)
    player_id: str | None = None
    checked_access: datetime | None = None  # the player's `access_changed_at` when last looked up

    @classmethod
    def claimed_in(cls, headers: dict[str, str]) -> Self:
        if authorization := own_authorization(headers.get("authorization")):
            return cls(authorization=authorization)
        session_key = session_key_in(headers)
        # A browser sends the cookie whichever site's page opens the socket.
        if session_key and headers.get("origin", "").lower() not in _own_origins(headers):
            detail = _("Only this site's own pages may connect with its cookie.")
            raise Refusal("forbidden", detail)
        return cls(session_key=session_key)

    def look_up(self) -> None:
        """Find the player. Once found, a player who can no longer be found is refused."""
        try:
            player = bearer_of(self.authorization) if self.authorization else self._cookie_holder()
        except Refusal as refusal:
            # A deleted account's tokens are gone, so only its row can say what happened.
            known = Player.objects.filter(pk=self.player_id).first()
            raise (known and account_closed(known)) or refusal from None
        if player:
            self.player_id, self.checked_access = player.id, player.access_changed_at

    def _cookie_holder(self) -> Player | None:
        sign_in = sign_in_of(SessionStore(self.session_key)) if self.session_key else None
        if sign_in and not sign_in.ended:
            return sign_in.player
        if self.player_id:
            raise (sign_in and sign_in.ended) or signed_out()
        return None  # a cookie that had ended before it connected may still watch


def _own_origins(headers: dict[str, str]) -> list[str]:
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    return [f"{scheme}://{headers.get('host', '').lower()}" for scheme in ("http", "https")]
