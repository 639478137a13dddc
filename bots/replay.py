"""The audit, with every released bot at hand to replay."""

from collections.abc import Collection

from bots.roster import BOTS
from games.proof.audit import audit
from games.proof.report import Report


def verify(record: object, keys: Collection[str] | None = None) -> Report:
    """Audit a finished game's view, and the receipt in it if there is one. With `keys`, a site's
    public keys in lower-case hex, the record must be signed by one of them."""
    return audit(record, {version: bot.shoot for version, bot in BOTS.items()}, keys)
