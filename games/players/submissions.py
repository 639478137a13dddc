"""Carries out a form once, however often it is sent, and gives every copy the same outcome.

On a double click the browser drops the first reply, with its new cookie and any secret in it.
So the outcome is kept briefly, encrypted with a key that only the same form can give again.
"""

import base64
import json
import time
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from cryptography.fernet import Fernet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.players.models import Submission, digest_of
from games.players.passwords import release_connection
from games.players.sessions import SessionStore
from games.rules.refusal import Refusal

KEPT_FOR = timedelta(minutes=10)
WAIT_SECONDS = 30


class Outcome(NamedTuple):
    message: str = ""
    token: str = ""
    recovery_code: str = ""
    session_key: str | None = None  # the browser's, afterwards


class SubmittedForm:
    def __init__(self, page_token: str, contents: str) -> None:
        """`page_token` is secret, and differs each time that a page is shown."""
        key = salted_hmac(__name__, page_token + contents, algorithm="sha256")
        self._cipher = Fernet(base64.urlsafe_b64encode(key.digest()))
        self._id, self._page = digest_of(key.hexdigest()), digest_of(page_token)
        self._row = Submission.objects.filter(pk=self._id)

    def outcome(self) -> Outcome | None:
        """What came of an earlier copy, unless its browser has since signed out."""
        row = self._row.filter(created_at__gt=timezone.now() - KEPT_FOR).first()
        if not (row and row.outcome):
            return None
        outcome = Outcome(*json.loads(self._cipher.decrypt(row.outcome)))
        if outcome.session_key and not SessionStore().exists(outcome.session_key):
            self._row.delete()
            return None
        return outcome

    def run_once(self, action: Callable[[], Outcome]) -> Outcome:
        Submission.objects.filter(created_at__lte=timezone.now() - KEPT_FOR).delete()
        give_up_at = time.monotonic() + WAIT_SECONDS
        while time.monotonic() < give_up_at:
            if outcome := self.outcome():
                return outcome
            if Submission.objects.get_or_create(pk=self._id, defaults={"page": self._page})[1]:
                return self._run(action)
            release_connection()
            time.sleep(0.05)
        detail = _("That form was already sent and has not finished. Check whether it worked.")
        raise Refusal("unavailable", detail, retry_after=2)

    def _run(self, action: Callable[[], Outcome]) -> Outcome:
        try:
            outcome = action()
        except Exception:
            self._row.delete()  # so that it can be tried again
            raise
        self._row.update(outcome=self._cipher.encrypt(json.dumps(outcome).encode()).decode())
        # Only a page's latest form is a repeat: to change a name and change it back is not one.
        Submission.objects.filter(page=self._page).exclude(pk=self._id).exclude(outcome="").delete()
        return outcome
