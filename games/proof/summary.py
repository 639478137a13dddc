"""Who played, who won and what the host knew, for the command line."""

from games.proof.checks.own_moves import IMPOSED
from games.proof.lines import has_own_pace
from games.proof.record import Record, Seat, end_reason, is_restored
from games.proof.report import Report

_WINS = {
    "sunk": "Seat {winner} won by sinking the other fleet.",
    "resigned": "Seat {winner} won when seat {loser} resigned.",
    "timeout": "Seat {winner} won when seat {loser} ran out of time.",
    "cheated": "Seat {winner} won because, by the site's word, seat {loser} gave a false answer.",
    "unrevealed": "Seat {winner} won because seat {loser} did not reveal its sealed fleet.",
}
_DRAWS = {
    "aborted": "Nobody won: the game ended before its second shot.",
    "cancelled": "Nobody won: the game was called off.",
}
_REASONS = {
    "resigned": "{seat} resigned",
    "timeout": "{seat} ran out of time",
    "no_show": "{seat} never came",
    "left": "{seat} left the tournament",
    "removed": "the organiser removed {seat} from the tournament",
    "banned": "{seat} was banned",
    "deleted": "the account of {seat} was deleted",
    "declined": "the challenge was declined",
    "expired": "nobody took the seat in time",
    "paired_elsewhere": "the search was withdrawn for another game",
    "moved": "the invitation moved to a game at the players' own pace",
    "stopped": "the tournament was stopped",
    "host": "the host stopped the game",
    "restored": "a player called the game off after a restore",
}


def summary(report: Report) -> list[str]:
    """No name and no result, unless a trusted key signed them."""
    if not (record := report.record):
        return []
    details = record["details"] if report.trusted else None
    names = details["names"] if details else [None, None]
    lines = [f"Seat {n}: {_holder(seat, names[n])}" for n, seat in enumerate(record["seats"])]
    if not report.trusted:
        return [*lines, _why_no_result(report)]
    rules = record["rules"]["ruleset"] + ", at the players' own pace" * has_own_pace(record)
    lines += [f"{_result(record)} The rules were {rules}.", *_reason(record)]
    if is_restored(record):
        lines.append("The site says that it restored this game from a backup.")
    if record["shots"]:
        lines.append(_secrecy(record["seats"]))
    if not details:
        lines.append("The names in this record are not signed, so its players are told by id.")
    return lines


def _holder(seat: Seat, name: str | None) -> str:
    if seat["bot"]:
        return f"bot {seat['bot']}"
    if not (player := seat["player"]):
        return "nobody"
    return f"player {player['id']}" + (f' ("{name}")' if name else "")


def _why_no_result(report: Report) -> str:
    if report.status == "fails" or any(each.check == "copies" for each in report.findings):
        return "No result is stated from this record."
    return "No result is stated, since no key that you trust has signed it."


def _result(record: Record) -> str:
    ending, winner = record["ending"], record["winner"]
    if winner is None:
        return _DRAWS.get(ending, "Nobody won: neither seat revealed a true fleet.")
    if ending in ("resigned", "timeout") and end_reason(record) in (*IMPOSED, "no_show"):
        return f"Seat {winner} won by forfeit."
    return _WINS.get(ending, "Seat {winner} won.").format(winner=winner, loser=1 - winner)


def _reason(record: Record) -> list[str]:
    reason, seat = end_reason(record), record["ended_by"]
    if reason not in _REASONS or reason == record["ending"]:
        return []
    who = "both seats" if seat is None else f"seat {seat}"
    return [f"The site says that {_REASONS[reason].format(seat=who)}."]


def _secrecy(seats: list[Seat]) -> str:
    held = [number for number, seat in enumerate(seats) if not (seat["sealed"] or seat["bot"])]
    if any(seat["bot"] for seat in seats):
        if held:
            return "The host held the player's fleet. The replay shows whether the bot used it."
        return "By the record, the player's fleet was sealed, so the host did not hold it."
    if len(held) == 2:
        return "The host held both fleets, and could have told either player where the other was."
    if held:
        return f"The host held seat {held[0]}'s fleet, and could have told the other player."
    return "By the record, both fleets were sealed, so the host held neither."
