"""A tournament as anybody with its link may see it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from games.rules.view import Json, rules_view, timestamp
from rooms.tournaments.models import Entrant, Pair, Tournament

MAX_GAMES_SHOWN = 60

Wins = dict[int, Counter[int]]  # of each entrant, against each other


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
        "created_at": timestamp(tournament.created_at),
        "started_at": timestamp(tournament.started_at),
        "ends_at": timestamp(tournament.ends_at),
        "finished_at": timestamp(tournament.finished_at),
    }


def view(tournament: Tournament) -> Json:
    pairs, pairings = list(tournament.pairs.all()), list(tournament.pairings.order_by("pk"))
    # Whoever was removed before they had played leaves no trace.
    playing = {key for each in pairings for key in each.entrant_ids}
    entrants = [
        each
        for each in tournament.entrants.select_related("player")
        if each.state != "removed" or each.wins or each.losses or each.id in playing
    ]
    wins = _wins_by_pair(pairs)
    ranks = rank([each for each in entrants if not each.bot], wins)
    entrants.sort(key=lambda each: (bool(each.bot), ranks.get(each.id, -each.wins), each.id))
    place = {entrant.id: index for index, entrant in enumerate(entrants)}
    pairings.sort(key=lambda each: min(place[key] for key in each.entrant_ids))
    total = len(pairs) * (tournament.games_per_pair or 0)
    return summary(tournament) | {
        "standings": [
            {
                "rank": ranks.get(entrant.id),
                "player": entrant.player.person._asdict() if entrant.player else None,
                "bot": entrant.bot or None,
                "wins": entrant.wins,
                "losses": entrant.losses,
                "state": entrant.state,
                "wins_against": [wins[entrant.id][each.id] for each in entrants] if pairs else None,
            }
            for entrant in entrants
        ],
        "games": [
            {"id": each.game_id, "entrants": [place[key] for key in each.entrant_ids]}
            for each in pairings[:MAX_GAMES_SHOWN]
        ],
        "games_running": len(pairings),
        "games_to_start": total - sum(pair.started for pair in pairs) if pairs else None,
    }


def rank(entrants: list[Entrant], wins: Wins) -> dict[int, int]:
    """More wins, then fewer losses, then more wins among those still level. Equals share a rank."""
    level: dict[tuple[int, int], list[int]] = defaultdict(list)
    for entrant in entrants:
        level[-entrant.wins, entrant.losses].append(entrant.id)
    keys = {
        key: (*score, -sum(won for rival, won in wins[key].items() if rival in group))
        for score, group in level.items()
        for key in group
    }
    places: dict[tuple[int, ...], int] = {}
    for place, score in enumerate(sorted(keys.values()), 1):
        places.setdefault(score, place)
    return {key: places[score] for key, score in keys.items()}


def _wins_by_pair(pairs: Iterable[Pair]) -> Wins:
    wins: Wins = defaultdict(Counter)
    for pair in pairs:
        wins[pair.one_id][pair.other_id] = pair.one_wins
        wins[pair.other_id][pair.one_id] = pair.other_wins
    return wins
