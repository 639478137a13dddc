"""What players can say to each other. A fixed list leaves the host nothing to moderate."""

import time
from collections import deque

from django.conf import settings
from django.utils.translation import gettext as _

from games import limits
from games.rules.refusal import Refusal
from games.rules.view import Json

PHRASES = (
    "hello",
    "good_luck",
    "nice_shot",
    "so_close",
    "oops",
    "thanks",
    "well_played",
    "good_game",
)


def read_phrase(frame: Json) -> str:
    named = frame.get("phrase")
    if isinstance(named, str) and (phrase := named.strip().lower()) in PHRASES:
        return phrase
    detail = _("%(field)s is one of %(choices)s.")
    raise Refusal("invalid", detail % {"field": "phrase", "choices": ", ".join(PHRASES)}, "phrase")


class PhraseLimiter:
    def __init__(self) -> None:
        self._said_at: deque[float] = deque(maxlen=limits.MAX_PHRASES_PER_MINUTE)

    def spend(self) -> None:
        moment = time.monotonic()
        full = len(self._said_at) == self._said_at.maxlen
        if settings.RATE_LIMITS and full and (wait := self._said_at[0] + 60 - moment) > 0:
            raise limits.rate_limited(_("That is enough talk for now."), wait)
        self._said_at.append(moment)
