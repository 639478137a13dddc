"""What this process measures about live play."""

from prometheus_client import Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)

SOCKETS = Gauge("fairwater_sockets", "Sockets open on this process")
SHOT_SECONDS = Histogram(
    "fairwater_shot_seconds", "From receiving a shot to its commit or refusal", buckets=_SECONDS
)
BOT_WAIT_SECONDS = Histogram(
    "fairwater_bot_wait_seconds", "From asking a bot to hearing its shot", buckets=_SECONDS
)
