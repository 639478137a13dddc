"""The fleets and the seed are the ones that were committed."""

from games.proof.record import Record, bot_of
from games.proof.replay import is_unrevealed, legal_fleet
from games.proof.report import Finding, seat_name
from games.rules.commitments import coin_toss, fleet_commitment, seed_commitment
from games.rules.i18n import gettext as _


def check_fleets(record: Record) -> Finding:
    for number in (0, 1):
        if fault := _fleet_fault(record, number):
            return Finding("fleets", "fails", fault % {"name": seat_name(number)})
    text = _("Each revealed fleet is legal and hashes to its commitment.")
    return Finding("fleets", "holds", text)


def check_seed(record: Record) -> Finding:
    if fault := _seed_fault(record):
        return Finding("seed", "fails", fault)
    if record["first"] is None:
        return Finding("seed", "holds", _("The seed hashes to its commitment."))
    text = _("The seed hashes to its commitment, and the coin toss chose who fired first.")
    return Finding("seed", "holds", text)


def _fleet_fault(record: Record, number: int) -> str | None:
    seat = record["seats"][number]
    if not (
        seat["fleet"] or seat["commitment"] or seat["bot"] or seat["sealed"] or record["shots"]
    ):
        return None
    if not (seat["player"] or seat["bot"]):
        return _("The fleet of %(name)s has no owner.")
    if seat["sealed"] and (seat["bot"] or not seat["commitment"]):
        return _("The fleet of %(name)s is marked as sealed, but no player sealed it.")
    if is_unrevealed(seat):
        return None
    if not (seat["fleet"] and seat["salt"]):
        return _("The fleet of %(name)s was not revealed with its salt.")
    if not (fleet := legal_fleet(record, number)):
        return _(
            "The fleet of %(name)s is illegal under the game's rules: "
            "a ship is missing, extra, off the board or too close to another."
        )
    if fleet_commitment(record["id"], number, fleet, seat["salt"]) != seat["commitment"]:
        return _("The fleet of %(name)s does not hash to its commitment.")
    return None


def _seed_fault(record: Record) -> str | None:
    if not (seed := record["seed"]):
        return _("The seed was not revealed.")
    if seed_commitment(record["id"], bot_of(record), seed) != record["seed_commitment"]:
        return _("The seed and the bot's version do not hash to the seed's commitment.")
    zero, one = (seat["commitment"] for seat in record["seats"])
    if not (zero and one):
        tossed = record["first"] is not None
        return _("There was a coin toss without two commitments.") if tossed else None
    if (first := coin_toss(seed, zero, one)) != record["first"]:
        text = _("The coin toss gave %(name)s the first shot, but the record says otherwise.")
        return text % {"name": seat_name(first)}
    return None
