"""A bot that remembers had its memory fixed in advance, and luck that the host did not pick."""

from games.proof.checks.own_moves import locked_fleet_once
from games.proof.lines import ruleset_of
from games.proof.receipt import Receipt
from games.proof.record import Record
from games.proof.report import Finding
from games.rules.commitments import host_salt, memory_seed
from games.rules.fleet import parse_fleet
from games.rules.i18n import gettext as _
from games.rules.i18n import ngettext
from games.rules.memory import Memory, Remembered
from games.rules.refusal import Refusal


def committed_memory(record: Record, number: int) -> Memory | None:
    """This seat's memory, if it has one, of legal fleets, from which the seed was made."""
    seat, ruleset = record["seats"][number], ruleset_of(record)
    if seat["memory"] is None or not seat["salt"]:
        return None
    try:
        memory = tuple(
            Remembered(each["game"], parse_fleet(each["fleet"], ruleset)) for each in seat["memory"]
        )
    except Refusal:
        return None
    return memory if memory_seed(record["id"], memory, seat["salt"]) == record["seed"] else None


def check_memory(memory: Memory | None) -> Finding:
    if memory is None:
        text = _(
            "The bot's memory is not the one that was committed. "
            "The site, or whoever passed this record on, has changed it."
        )
        return Finding("memory", "fails", text)
    text = ngettext(
        "The seed's commitment fixed the bot's memory, which held %(count)s fleet.",
        "The seed's commitment fixed the bot's memory, which held %(count)s fleets.",
        len(memory),
    )
    return Finding("memory", "holds", text % {"count": len(memory)})


def check_luck(record: Record, receipt: Receipt | None, player: int) -> Finding:
    """`receipt` is None if the record contradicts it."""
    early = receipt and str(player) in receipt["seats"] and "terms" in receipt["early"]
    if early and record["seats"][player]["salt"] == host_salt(record["seed"] or ""):
        text = _(
            "The bot's memory and seed were fixed before the device sent a ship. "
            "But the player gave no salt, so the host alone chose the bot's luck."
        )
        return Finding("luck", "partial", text)
    if early and receipt and locked_fleet_once(record, receipt, player):
        text = _(
            "The bot's memory and seed were fixed before the device sent a ship. "
            "The device then made the salt, so the host could not choose the bot's luck."
        )
        return Finding("luck", "holds", text)
    text = _(
        "No receipt shows both that the bot's memory was fixed before the ships were placed, "
        "and that the host had no say in the player's salt."
    )
    return Finding("luck", "partial", text)
