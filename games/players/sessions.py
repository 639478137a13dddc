import re

from django.contrib.sessions.backends import db

from games.players import signals


class SessionStore(db.SessionStore):
    def create(self) -> None:
        old_key = self.session_key
        super().create()
        if old_key:
            signals.session_renewed.send(SessionStore, old_key=old_key, new_key=self.session_key)

    def cycle_key(self) -> None:
        """Without a key there is none to replace, and saving will make one."""
        if self.session_key:
            super().cycle_key()

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can hold anything, and PostgreSQL fails on a NUL."""
        return bool(key and re.fullmatch("[a-z0-9]{32}", key))
