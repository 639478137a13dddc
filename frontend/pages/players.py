"""A player's profile and games, the leaderboard, and the API's reference."""

from collections import Counter
from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView, TemplateView

from frontend.pages.rating_chart import rating_chart
from games.api.fields import ChoiceField
from games.api.query import changed_query
from games.history import refunds, statistics
from games.history.queries import FilterQuery
from games.history.search import ANY, Search, finished_games
from games.levels import LEVELS, level_of
from games.rules.game import Game
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS
from games.rules.view import Json

RECENT_GAMES = 10
PAGE_SIZE = 25

# The filters and the rows share these words.
RESULTS = {"won": pgettext_lazy("result", "Won"), "lost": pgettext_lazy("result", "Lost")}
ENDINGS = {
    "sunk": pgettext_lazy("ending", "Fleet sunk"),
    "resigned": pgettext_lazy("ending", "Resignation"),
    "timeout": pgettext_lazy("ending", "Time ran out"),
    "cheated": pgettext_lazy("ending", "False answer"),
    "unrevealed": pgettext_lazy("ending", "Fleet not revealed"),
    "aborted": pgettext_lazy("ending", "Called off"),
    "cancelled": pgettext_lazy("ending", "Stopped by the host"),
}
# Where the ending alone would blame the wrong person.
REASONS = {
    "no_show": pgettext_lazy("ending", "No-show"),
    "left": pgettext_lazy("ending", "Left the tournament"),
    "removed": pgettext_lazy("ending", "Removed from the tournament"),
    "banned": pgettext_lazy("ending", "Player banned"),
    "deleted": pgettext_lazy("ending", "Account deleted"),
    "stopped": pgettext_lazy("ending", "Tournament stopped"),
    "restored": pgettext_lazy("ending", "Called off after a restore"),
}
OPPONENTS = {
    "easy": pgettext_lazy("opponent", "Easy bot"),
    "medium": pgettext_lazy("opponent", "Medium bot"),
    "hard": pgettext_lazy("opponent", "Hard bot"),
    "expert": pgettext_lazy("opponent", "Expert bot"),
    "people": pgettext_lazy("opponent", "People"),
}


class HistoryPageQuery(FilterQuery):
    result = ChoiceField(list(RESULTS), required=False)


@require_safe
@cache_control(private=True, no_cache=True)
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    player = _profile_or_404(request, player_id)
    parts = player["by_ruleset"]
    played = [name for name, part in parts.items() if part["statistics"]["games"]]
    chosen = request.GET.get("ruleset", "").strip().lower()
    chosen = chosen if chosen in played else ANY
    totals = parts.get(chosen, player)["statistics"]
    search = Search(player=player_id, ruleset=chosen, limit=RECENT_GAMES)
    recent = finished_games(search.made_by(request.user.pk))
    context = {
        "player": player,
        "played": played,
        "chosen": chosen,
        "totals": totals,
        "chart": rating_chart(player_id) if player["rated_games"] and chosen == ANY else None,
        "refunded": player["rated_games"] and refunds.points_refunded(player_id),
        "tallies": [(OPPONENTS[name], tally) for name, tally in totals["by_opponent"].items()],
        "games": [_row(game, player_id) for game in recent.games],
        "namesakes": _namesakes(
            [*_people_in(recent.games), *(rival["player"] for rival in totals.get("rivals", ()))]
        ),
        "habits": {
            name: _habit_shares(name, habits)
            for name in played
            if chosen in (name, ANY) and (habits := parts[name]["habits"])
        },
    }
    return render(request, "fairwater/players/profile.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def history(request: HttpRequest, player_id: str) -> HttpResponse:
    context: Json = {
        "player": _profile_or_404(request, player_id),
        "results": RESULTS,
        "bots": {level: OPPONENTS[level] for level in LEVELS},
        "rulesets": list(RULESETS),
        "endings": ENDINGS,
    }
    query = request.GET.copy()
    for name in [name for name, text in query.items() if not text]:
        del query[name]  # how a form says "any"
    try:
        asked = HistoryPageQuery.read(query)
    except Refusal as refusal:
        context["refusal"] = refusal
        return render(request, "fairwater/players/history.html", context, status=400)
    if result := asked.pop("result", None):
        asked["winner" if result == "won" else "loser"] = player_id
    asked = {"limit": PAGE_SIZE, **asked, "player": player_id}
    games, following = finished_games(Search(**asked).made_by(request.user.pk))
    context |= {
        "asked": asked,
        "result": {asked.get("winner"): "won", asked.get("loser"): "lost"}.get(player_id),
        "games": [_row(game, player_id) for game in games],
        "namesakes": _namesakes(_people_in(games)),
        "older": following and changed_query(query, {"cursor": following.cursor}),
    }
    return render(request, "fairwater/players/history.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def leaderboard(request: HttpRequest) -> HttpResponse:
    programs = request.GET.get("program", "").strip().lower() == "true"
    leaders = statistics.leaderboard(program=programs)
    namesakes = _namesakes(leader["player"] for leader in leaders)
    context = {"programs": programs, "leaders": leaders, "namesakes": namesakes}
    return render(request, "fairwater/players/leaderboard.html", context)


def _profile_or_404(request: HttpRequest, player_id: str) -> Json:
    try:
        return statistics.profile(player_id, request.user.pk)
    except Refusal as missing:
        raise Http404 from missing


def _people_in(games: list[Game]) -> list[Json]:
    return [seat.player._asdict() for game in games for seat in game.seats if seat.player]


def _namesakes(people: Iterable[Json]) -> set[str]:
    """The ids of those who share a name, as guests may. The page adds the start of each."""
    names = {person["id"]: person["name"].casefold() for person in people if person["name"]}
    bearers = Counter(names.values())
    return {player_id for player_id, name in names.items() if bearers[name] > 1}


def _habit_shares(ruleset: str, habits: Json) -> Json:
    """Over the games that count: a fleet may stay unrevealed, and a seat may never get a shot."""
    games = {
        "ships": sum(habits["ships"]) // sum(RULESETS[ruleset].ships.values()),
        "first_shots": sum(habits["first_shots"]),
    }
    return {name: [count / (games[name] or 1) for count in habits[name]] for name in games}


def _row(game: Game, player_id: str) -> Json:
    seat = game.seat_of(player_id)
    assert seat is not None
    assert game.ending
    other, rating = game.seats[1 - seat], game.seats[seat].rating
    _, winner, losers = game.outcome
    result = "won" if seat == winner else "lost" if seat in losers else ""
    return {
        "id": game.id,
        "opponent": other.player,
        "bot": other.bot and OPPONENTS[level_of(other.bot)],
        "ruleset": game.rules.ruleset,
        "won": result == "won",
        "result": RESULTS.get(result),
        "ending": REASONS.get(game.end_reason or "") or ENDINGS[game.ending],
        "rating": rating,
        "rating_change": rating and f"{rating.after - rating.before:+}".replace("-", "−"),
        "shots": len(game.battle.fired_by(seat)),
        "unused": len(game.runs.fired_by(seat)) - len(game.battle.fired_by(seat)),
        "own_pace": game.rules.pace == "own",
        "finished_at": game.finished_at,
    }


urlpatterns = [
    path("players/<id:player_id>", profile, name="profile"),
    path("players/<id:player_id>/games", history, name="history"),
    path("leaderboard", leaderboard, name="leaderboard"),
    path("api/docs", TemplateView.as_view(template_name="fairwater/api.html"), name="api-docs"),
]
urlpatterns += [
    path(f"{page.pattern}/", RedirectView.as_view(pattern_name=page.name, query_string=True))
    for page in urlpatterns
]
