"""The standings as a table for a spreadsheet."""

import csv
import io

from games.history.tables import as_text
from rooms.tournaments import standings
from rooms.tournaments.models import Tournament

COLUMNS = ("rank", "player", "name", "program", "bot", "wins", "losses", "state")


def standings_csv(tournament: Tournament) -> bytes:
    """With a byte order mark, without which Excel garbles names."""
    text = io.StringIO()
    table = csv.DictWriter(text, COLUMNS, extrasaction="ignore")
    table.writeheader()
    for row in standings.view(tournament)["standings"]:
        player = row["player"] and {
            "player": row["player"]["id"],
            "name": as_text(row["player"]["name"] or ""),
            "program": str(row["player"]["program"]).lower(),
        }
        table.writerow(row | (player or {}))
    return text.getvalue().encode("utf-8-sig")
