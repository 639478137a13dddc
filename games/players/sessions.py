import re
from typing import Any

from django.contrib.sessions.backends import db

from games.now import now
from games.storage.queries import select_column

_LOAD = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """A key that is not stored is left to Django, which drops it."""
        stored = select_column(_LOAD, self.session_key, now())
        return self.decode(stored[0]) if stored else super().load()

    def cycle_key(self) -> None:
        """Without a key there is none to replace, and saving will make one."""
        if self.session_key:
            super().cycle_key()

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can hold anything, and PostgreSQL fails on a NUL."""
        return bool(key and re.fullmatch("[a-z0-9]{32}", key))
