"""Release 1.1 kept only totals. This stores the results that they were the totals of.

It uses nothing of the project's, so that later changes cannot alter what it does.
"""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations

GAME_COLUMNS = (
    *("id", "player_0_id", "player_1_id", "bot"),
    *("status", "ending", "winner", "ended_by", "finished_at"),
)


def result_of(game: Any) -> dict[str, Any]:
    """An aborted game was lost by whoever caused that, and won by the other."""
    forfeited = game.ending == "aborted" and game.ended_by is not None
    winner = 1 - game.ended_by if forfeited else game.winner
    counted = game.ending != "cancelled"
    lost = {f"lost_{seat}": counted and seat != winner for seat in (0, 1)}
    return {"game_id": game.id, "winner": winner, "played": counted, **lost}


def walkover(states: list[str]) -> dict[str, Any]:
    return {
        "winner": states.index("active") if "active" in states else None,
        "reason": next((state for state in ("removed", "left") if state in states), "no_show"),
        "played": False,
        **{f"lost_{seat}": states[seat] != "active" for seat in (0, 1)},
    }


def was_stopped(tournament: Any, games: list[Any]) -> bool:
    end = tournament.finished_at
    if tournament.ends_at and end < tournament.ends_at:
        return True
    return tournament.pairs.filter(started__lt=tournament.games_per_pair or 0).exists() or any(
        game.status != "finished" or game.finished_at > end for game in games
    )


def convert(tournament: Any, games: list[Any], model: Any) -> None:
    entrants = {each.bot or each.player_id: each for each in tournament.entrants.all()}
    results, met = [], Counter[frozenset[int]]()
    for game in games:
        one, other = entrants[game.player_0_id], entrants[game.bot or game.player_1_id]
        met[frozenset([one.id, other.id])] += 1
        if game.status == "finished":
            results.append({"entrant_0": one, "entrant_1": other, **result_of(game)})
    for pair in tournament.pairs.select_related("one", "other").order_by("pk"):
        sides = {"entrant_0": pair.one, "entrant_1": pair.other}
        missing = pair.started - met.setdefault(frozenset([pair.one_id, pair.other_id]), 0)
        results += [sides | walkover([pair.one.state, pair.other.state])] * missing
    model.objects.bulk_create((model(tournament=tournament, **each) for each in results), 500)
    had_uncounted, _ = tournament.pairings.filter(game__status="finished").delete()
    unpaired = tournament.entrants.exclude(pk__in={key for pair in met for key in pair})
    unpaired.filter(state="removed").update(in_field=False)
    if tournament.status == "finished":
        tournament.scoring = 1
        if tournament.started_at and was_stopped(tournament, games):
            tournament.stopped_at = tournament.finished_at
    elif had_uncounted:
        tournament.due_at = tournament.started_at  # so that the director carries on
    tournament.save()


def store_results(apps: Any, schema_editor: Any) -> None:
    games = defaultdict(list)
    rows = apps.get_model("games", "StoredGame").objects.filter(tournament__isnull=False)
    for game in rows.order_by("finished_at").values_list("tournament", *GAME_COLUMNS, named=True):
        games[game.tournament].append(game)
    for tournament in apps.get_model("tournaments", "Tournament").objects.all():
        convert(tournament, games[tournament.id], apps.get_model("tournaments", "StoredResult"))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_results")]

    operations = [migrations.RunPython(store_results)]
