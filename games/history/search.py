"""Finding games: the filters, and the one query that answers any combination of them."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import product
from typing import NamedTuple, Self

from django.db.models import Q, QuerySet, Value
from django.utils.translation import gettext as _

from games.history.cursors import Cursor, beyond
from games.history.headings import heading, kind
from games.history.horizon import horizon
from games.history.models import Listing
from games.models import GameQuerySet, StoredGame
from games.rules.game import Game
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS

PAGE_SIZE = 50
MAX_PAGE_SIZE = 100
ANY = "any"


@dataclass(frozen=True)
class Search:
    player: str = ""
    versus: str = ""
    winner: str = ""
    loser: str = ""
    bot: str = ""
    ending: str = ""
    tournament: str = ""
    between: str = ""
    order: str = "newest"
    ruleset: str = ANY
    rated: bool | None = None
    since: datetime | None = None
    until: datetime | None = None
    limit: int | None = None
    cursor: Cursor | None = None
    unlisted: bool = False  # whether to find the games of unlisted tournaments too

    def made_by(self, player_id: str | None) -> Self:
        """A search of one's own games finds them all."""
        people = (self.player, self.versus, self.winner, self.loser)
        return replace(self, unlisted=player_id in people)


class Page(NamedTuple):
    games: list[Game]
    next: Search | None


def finished_games(search: Search) -> Page:
    runs = [run.values_list("game_id", flat=True)[: _size(search) + 1] for run in _runs(search)]
    # Several are read one by one, since for an OR of subqueries PostgreSQL would scan every game.
    ids = runs[0] if len(runs) == 1 else [game_id for run in runs for game_id in run]
    return _page(StoredGame.objects.filter(pk__in=ids), "finished_at", search)


def _runs(search: Search) -> list[QuerySet[Listing]]:
    """The listings that match, in parts that an index holds in order."""
    up_to = Q(finished_at__lte=horizon()) if search.order == "oldest" else Q()
    if not search.between:
        return [listings(search).filter(up_to)]
    rulesets = list(RULESETS) if search.ruleset == ANY else [search.ruleset]
    ratings = [True, False, None] if search.rated is None else [search.rated]
    listed = {True, not (search.unlisted or search.tournament)}
    found = listings(replace(search, ruleset=ANY, rated=None, unlisted=True)).filter(up_to)
    kinds = [kind(search.between, *each) for each in product(rulesets, ratings, listed)]
    if search.tournament:  # which has an index of its own
        return [found.filter(kind__in=kinds)]
    return [found.filter(kind=each) for each in kinds]


def listings(search: Search) -> QuerySet[Listing]:
    wanted = heading(
        player=search.player,
        versus=search.versus,
        winner=search.winner,
        loser=search.loser,
        bot=search.bot,
        ending=search.ending,
    )
    if wanted is None:
        return Listing.objects.none()
    rising = search.order == "oldest"
    unseen = beyond(search.cursor, "finished_at", "game_id", rising=rising)
    found = Listing.objects.filter(_kind_of_game(search), unseen, heading=wanted)
    if not (search.unlisted or search.tournament):
        found = found.filter(listed=Value(True))  # `= true`, for SQLite's index
    if search.since:
        found = found.filter(finished_at__gte=search.since)
    if search.until:
        found = found.filter(finished_at__lt=search.until)
    found = found.order_by("finished_at", "game_id")
    return found if rising else found.reverse()


def open_games(search: Search, caller_id: str | None) -> Page:
    """The public ones and the caller's own, the newest first."""
    for field in ("winner", "loser", "ending", "since", "until"):
        if getattr(search, field):
            detail = _("An open game has not finished, so %(field)s cannot go with status=open.")
            raise Refusal("invalid", detail % {"field": field}, field)
    if search.between or search.order == "oldest":
        field = "between" if search.between else "order"
        detail = _("%(field)s is for finished games, so it cannot go with status=open.")
        raise Refusal("invalid", detail % {"field": field}, field)
    # Whoever has a tournament's link may watch its games.
    visible = Q(tournament=search.tournament) if search.tournament else Q(public=True)
    if caller_id:
        visible |= Q(player_0=caller_id) | Q(player_1=caller_id)
    rows = StoredGame.objects.unfinished().filter(
        visible, _kind_of_game(search), beyond(search.cursor, "created_at")
    )
    for player in filter(None, (search.player, search.versus)):
        rows = rows.none() if search.player == search.versus else rows.of(player)
    if search.bot:
        rows = rows.filter(bot__startswith=f"{search.bot}/")
    return _page(rows, "created_at", search)


def _kind_of_game(search: Search) -> Q:
    """The filters that a game and its listings both have columns for."""
    wanted = Q(tournament=search.tournament) if search.tournament else Q()
    if search.ruleset != ANY:
        wanted &= Q(ruleset=search.ruleset)
    if search.rated is not None:
        # Both halves are for the index. SQLite needs `= false` where a plain bool would give
        # `NOT`, and PostgreSQL needs to be told that `NOT rated` is not null.
        wanted &= Q(rated=Value(search.rated), rated__isnull=False)
    return wanted


def _size(search: Search) -> int:
    return search.limit or PAGE_SIZE


def _page(rows: GameQuerySet, time_column: str, search: Search) -> Page:
    size = _size(search)
    rows = rows.order_by(time_column, "id")
    found = (rows if search.order == "oldest" else rows.reverse())[: size + 1].as_games()
    games = found[:size]
    if len(found) <= size:
        return Page(games, None)
    last = games[-1]
    return Page(games, replace(search, cursor=Cursor(getattr(last, time_column), last.id)))
