"""The audit, with every released bot at hand to replay."""

from bots.roster import BOTS
from games.proof.audit import audit
from games.proof.report import Report


def verify(record: object) -> Report:
    """Audit a finished game's view, and the receipt in it if there is one."""
    return audit(record, {version: bot.shoot for version, bot in BOTS.items()})
