"""What a record states, as the lines that a receipt keeps. Stored receipts depend on them."""

from games.proof.record import Record, Seat


def claims(record: Record) -> dict[str, str]:
    """Each subject, with what the record says of it."""
    stated = {
        "game": record.id,
        "rules": _words(*record.rules),
        "seed commitment": record.seed_commitment,
        "first shooter": _words(record.first),
        "ending": _words(record.ending, record.winner, len(record.shots)),
    }
    for number, seat in enumerate(record.seats):
        stated[f"seat {number}'s holder"] = (
            _words("bot", seat.bot) if seat.bot else _words("player", seat.player)
        )
        stated[f"seat {number}'s commitment"] = _words(seat.commitment)
        if seat.fleet:
            stated[f"seat {number}'s fleet"] = _words(positions(seat), seat.salt)
    for shot in record.shots:
        stated[f"shot {shot.n}"] = _words(shot.seat, shot.square, shot.answer)
    return stated


def positions(seat: Seat) -> str:
    return ",".join(map(_words, (seat.fleet or {}).values()))


def _words(*values: object) -> str:
    return " ".join("-" if value is None else str(value) for value in values)
