from datetime import UTC, datetime


def now() -> datetime:
    """To the millisecond, as views show it, so that a time that was shown is the one stored."""
    moment = datetime.now(UTC)
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)
