"""Notices when a part of the site stalls, so that a move that it held up can still arrive."""

import logging
from datetime import datetime, timedelta

from games.now import now
from games.rules.clock import OUTAGE_GRACE, STALL_GRACE

logger = logging.getLogger(__name__)

# Gaps between two responses of a service, which come twice a second when all is well.
STALL = timedelta(seconds=1.5)
OUTAGE = timedelta(seconds=4)  # by then pages have given up on their sockets


class OutageDetector:
    """The services are the database, Redis and each other web process."""

    def __init__(self) -> None:
        self._responses: dict[str, tuple[datetime, datetime]] = {}  # the last two of each
        self.grace_due = timedelta()

    def record_response(self, service: str) -> None:
        moment = now()  # the deadlines' clock, which unlike a monotonic one runs during sleep
        if service not in self._responses:
            self.record_outage()  # nobody knows how long it was away
        _, last = self._responses.get(service, (moment, moment))
        self._responses[service] = (last, moment)
        if moment - last > OUTAGE:
            logger.warning("%s answers again. Running clocks get time back.", service)
            self.record_outage()
        elif moment - last > STALL:
            self.grace_due = max(self.grace_due, STALL_GRACE)

    def record_outage(self) -> None:
        self.grace_due = OUTAGE_GRACE

    def safe_until(self) -> datetime:
        """Every service has worked for a while since then, so no earlier move is still queued."""
        moment = now()
        for service, (_, last) in list(self._responses.items()):
            if moment - last > OUTAGE:
                logger.warning("%s is silent. Running clocks get time back.", service)
                del self._responses[service]
                self.record_outage()
        return min((earlier for earlier, _ in self._responses.values()), default=moment)
