"""A tournament as anybody with its link may see it."""

from collections.abc import Callable, Iterable

from games.rules.clock import late_battle_time
from games.rules.standings import Entry, Standing, standings
from games.rules.view import Json, rules_view, timestamp
from rooms.tournaments import tallies
from rooms.tournaments.models import Entrant, Tournament

MAX_GAMES_SHOWN = 60
ROWS_PER_GAME = 5  # in a part of the view


def summary(tournament: Tournament) -> Json:
    return {
        "id": tournament.id,
        "version": tournament.version,
        "name": tournament.name,
        "organiser": tournament.organiser.person._asdict(),
        "system": tournament.system,
        "status": tournament.status,
        "rules": rules_view(tournament.rules),
        "games_per_pair": tournament.games_per_pair,
        "minutes": tournament.minutes,
        "listed": tournament.listed,
        "created_at": timestamp(tournament.created_at),
        "started_at": timestamp(tournament.started_at),
        "ends_at": timestamp(tournament.ends_at),
        "intervened_at": timestamp(tournament.intervened_at),
        "stopped_at": timestamp(tournament.stopped_at),
        "finished_at": timestamp(tournament.finished_at),
    }


def view(tournament: Tournament) -> Json:
    tally, pairings = tallies.tally(tournament), list(tournament.pairings.order_by("pk"))
    entrants = {each.key: each for each in tournament.entrants.select_related("player")}
    playing = {key for each in pairings for key in each.entrant_ids}
    # Someone who is removed with no result to their name leaves none on the page.
    rows = [
        row
        for row in standings(tournament.terms, field_of(entrants.values()), tally)
        if row.entry.state != "removed"
        or row.wins + row.losses
        or entrants[row.entry.key].id in playing
    ]
    place = {entrants[row.entry.key].id: index for index, row in enumerate(rows)}
    pairings.sort(key=lambda each: min(place[key] for key in each.entrant_ids))
    started = list(tournament.pairs.values_list("started", flat=True))
    total = len(started) * (tournament.games_per_pair or 0)
    late_battle = int(late_battle_time(tournament.rules).total_seconds())
    return summary(tournament) | {
        "standings": [
            standing_view(row, entrants[row.entry.key])
            | {"wins_against": [row.wins_against[it.entry.key] for it in rows] if started else None}
            for row in rows
        ],
        "entrant_count": len(rows),
        "player_count": sum(not row.entry.bot and row.entry.state != "removed" for row in rows),
        "removed": [e.player_id for e in entrants.values() if e.state == "removed" and not e.bot],
        "games": [
            {"id": each.game_id, "entrants": [place[key] for key in each.entrant_ids]}
            for each in pairings[:MAX_GAMES_SHOWN]
        ],
        "games_running": len(pairings),
        "games_to_start": total - sum(started) if started else None,
        "late_battle_seconds": late_battle if tournament.is_league else None,
    }


def cutter(whole: Json) -> Callable[[int, str | None], Json]:
    """Cuts a view down to its first rows, the leaders' games, and what concerns one player."""
    rows = whole["standings"]
    places = {row["player"]["id"]: place for place, row in enumerate(rows) if row["player"]}

    def cut(first: int, player_id: str | None) -> Json:
        games = whole["games"][: first // ROWS_PER_GAME]
        own = [places[player_id]] if player_id in places else []
        kept = sorted({*range(first), *own, *(place for it in games for place in it["entrants"])})
        return whole | {
            "standings": [rows[place] | {"wins_against": None} for place in kept],
            "removed": [player_id] if player_id in whole["removed"] else [],
            "games": [it | {"entrants": list(map(kept.index, it["entrants"]))} for it in games],
        }

    return cut


def field_of(entrants: Iterable[Entrant]) -> list[Entry]:
    return [each.entry for each in entrants if each.in_field]


def standing_view(row: Standing, entrant: Entrant) -> Json:
    return {
        "rank": row.rank,
        "no_rank": row.no_rank,
        "player": entrant.player.person._asdict() if entrant.player else None,
        "bot": entrant.bot or None,
        "wins": row.wins,
        "losses": row.losses,
        "state": entrant.state,
    }
