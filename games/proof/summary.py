"""Who played, who won and what the host knew, for the command line."""

from games.proof.record import Record, Seat

_WINS = {
    "sunk": "Seat {winner} won by sinking the other fleet.",
    "resigned": "Seat {winner} won when seat {loser} resigned.",
    "timeout": "Seat {winner} won when seat {loser} ran out of time.",
    "cheated": "Seat {winner} won because seat {loser} gave a false answer.",
    "unrevealed": "Seat {winner} won because seat {loser} did not reveal its sealed fleet.",
}
_DRAWS = {
    "aborted": "Nobody won: the game ended before its second shot.",
    "cancelled": "Nobody won: the host stopped the game.",
}


def summary(record: Record) -> list[str]:
    """What the record says, whether or not it verifies."""
    lines = [f"Seat {number}: {_holder(seat)}" for number, seat in enumerate(record["seats"])]
    lines.append(f"{_result(record)} The rules were {record['rules']['ruleset']}.")
    if record["shots"]:
        lines.append(_secrecy(record["seats"]))
    if record["signature"]:
        lines.append("A signature covers the players' ids, and not their names.")
    else:
        lines.append("The record is not signed, so anybody could have written it.")
    return lines


def _holder(seat: Seat) -> str:
    if seat["bot"]:
        return f"bot {seat['bot']}"
    if not (player := seat["player"]):
        return "nobody"
    return f"player {player['id']}" + (f' ("{player["name"]}")' if player["name"] else "")


def _result(record: Record) -> str:
    ending, winner = record["ending"], record["winner"]
    if winner is None:
        return _DRAWS.get(ending, "Nobody won: neither seat revealed a true fleet.")
    return _WINS.get(ending, "Seat {winner} won.").format(winner=winner, loser=1 - winner)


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
