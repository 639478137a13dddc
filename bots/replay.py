"""The audit, with every released bot at hand to replay."""

from collections.abc import Collection

from bots.roster import BOTS
from games.proof.audit import audit
from games.proof.report import Report


def verify(record: object, keys: Collection[str] | None = None, *, any_key: bool = False) -> Report:
    """Audit a finished game's view, and the receipt in it if there is one. It must be signed by one
    of `keys`, a site's public keys in lower-case hex. Without them it cannot pass, unless `any_key`
    asks only whether it is consistent."""
    return audit(record, BOTS, keys, any_key=any_key)
