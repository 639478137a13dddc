"""A tournament's standings and results, to keep: signed, or as tables for a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Iterable

from games.keys.keyring import keyring
from games.proof.results import FORMAT, KIND, SIGNED_AS, results_lines
from games.rules.standings import counts, early_leavers, standings, tally_of
from games.rules.view import Json
from games.spreadsheet import as_text
from rooms.tournaments import tallies
from rooms.tournaments.models import Tournament
from rooms.tournaments.standings import field_of, standing_view, summary, view

STANDING_COLUMNS = ("rank", "player", "name", "program", "bot", "wins", "losses", "state")
RESULT_COLUMNS = (
    *("game", "entrant_0", "name_0", "result_0", "entrant_1", "name_1", "result_1"),
    *("winner", "reason", "played"),
)


def signed_results(tournament: Tournament) -> Json:
    document = _results(tournament)
    signature = keyring.load().sign(tournament.id, results_lines(document), SIGNED_AS)
    return document | {"signature": signature}


def results_csv(tournament: Tournament) -> bytes:
    document = _results(tournament)
    players = filter(None, (row["player"] for row in document["standings"]))
    names = {player["id"]: as_text(player["name"] or "") for player in players}

    def cells(result: Json) -> Json:
        row = result | {"played": str(result["played"]).lower()}
        for seat, key in enumerate(result["entrants"]):
            row |= {f"entrant_{seat}": key, f"name_{seat}": names.get(key)}
            row[f"result_{seat}"] = "won" if key == result["winner"] else "lost"
        return row

    return _csv(RESULT_COLUMNS, map(cells, document["results"]))


def standings_csv(tournament: Tournament) -> bytes:
    """With a byte order mark, without which Excel garbles names."""

    def cells(row: Json) -> Json:
        player = row["player"] and {
            "player": row["player"]["id"],
            "name": as_text(row["player"]["name"] or ""),
            "program": str(row["player"]["program"]).lower(),
        }
        return row | (player or {})

    return codecs.BOM_UTF8 + _csv(STANDING_COLUMNS, map(cells, view(tournament)["standings"]))


def _results(tournament: Tournament) -> Json:
    results, terms = tallies.results_of(tournament).values(), tournament.terms
    entrants = {each.key: each for each in tournament.entrants.select_related("player")}
    entries, tally = field_of(entrants.values()), tally_of(terms, results)
    leavers = early_leavers(terms, entries, tally)
    return {
        "kind": KIND,
        "format": FORMAT,
        **summary(tournament),
        "scoring": tournament.scoring,
        "standings": [
            standing_view(row, entrants[row.entry.key]) for row in standings(terms, entries, tally)
        ],
        "results": [each._asdict() for each in results if counts(each, leavers)],
        "uncounted": [each._asdict() for each in results if not counts(each, leavers)],
    }


def _csv(columns: tuple[str, ...], rows: Iterable[Json]) -> bytes:
    text = io.StringIO()
    table = csv.DictWriter(text, columns, extrasaction="ignore")
    table.writeheader()
    table.writerows(rows)
    return text.getvalue().encode()
