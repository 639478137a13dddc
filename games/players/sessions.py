import re

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def cycle_key(self) -> None:
        """Without a key there is none to replace, and saving will make one."""
        if self.session_key:
            super().cycle_key()

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can hold anything, and PostgreSQL fails on a NUL."""
        return bool(key and re.fullmatch("[a-z0-9]{32}", key))
