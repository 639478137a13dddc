"""Enters a game's ending in the listings, the totals and the ratings."""

from dataclasses import replace
from typing import Any

from django.db.models import F

from games.history import ratings
from games.history.headings import headings_of, kind_of
from games.history.horizon import after_horizon
from games.history.models import Career, Listing, Refund, Rivalry, RulesetCareer
from games.levels import level_of
from games.models import StoredGame
from games.rules.board import squares_in
from games.rules.game import Game
from games.rules.placement import hull

PEOPLE = "people"
ERASED_AT_ONCE = 200  # so that no shot waits long for SQLite's one lock


def record_ending(game: Game) -> Game:
    """Call in the transaction that ends the game. Its row's lock makes that exactly once.

    Returns the game with any change of ratings in it.
    """
    assert game.finished_at
    game = replace(game, finished_at=after_horizon(game.finished_at))
    Listing.objects.bulk_create(listings_of(game))
    _, winner, losers = game.outcome
    liars = game.liars if winner is None and losers else []
    if winner is None and not liars:
        return game
    careers = _locked_careers(game)  # by seat: a bot has none, and always sits second
    parts = _ruleset_careers(game, careers)
    counted = liars if winner is None else range(len(careers))
    for seat in counted:
        add_game(careers[seat], game)
        add_game(parts[seat], game)
    if winner is not None and len(careers) == 2 and game.listed:
        for seat, career in enumerate(careers):
            _count_meeting(career.pk, careers[1 - seat].pk, won=seat == winner)
    if game.rated:
        for seat, rating in ratings.rate(careers, winner, counted).items():
            game = game.with_seat(seat, rating=rating)
    for totals in (*careers, *parts):
        totals.save()
    return _without_deleted_players(game)


def listings_of(game: Game) -> list[Listing]:
    assert game.finished_at
    if not (game.seats[1].player or game.seats[1].bot):
        return []  # nobody took the invitation or the seek
    return [
        Listing(
            heading=heading,
            finished_at=game.finished_at,
            game_id=game.id,
            ruleset=game.rules.ruleset.name,
            rated=game.rated,
            tournament=game.tournament,
            listed=game.listed,
            kind=kind_of(game),
        )
        for heading in headings_of(game)
    ]


def relist(player_id: str) -> None:
    """After the host has labelled this player a program. Each game takes a transaction."""
    for game_id in StoredGame.objects.filter(status="finished", player_1__isnull=False).ids_of(
        player_id
    ):
        game = StoredGame.objects.load(game_id)
        assert game.finished_at
        Listing.objects.filter(
            heading__in=headings_of(game), finished_at=game.finished_at, game_id=game.id
        ).update(kind=kind_of(game))


def add_game(totals: Career | RulesetCareer, game: Game) -> None:
    """Add one game that was won or lost to a player's totals."""
    seat = game.seat_of(totals.player_id)
    assert seat is not None
    won, fired, opponent = seat == game.winner, game.battle.fired_by(seat), game.seats[1 - seat]
    against = level_of(opponent.bot) if opponent.bot else PEOPLE
    totals.results.setdefault(against, {"wins": 0, "losses": 0})["wins" if won else "losses"] += 1
    totals.shots += len(fired)
    totals.hits += game.battle.tally(seat, "hit", "sunk")
    if won and game.ending == "sunk":
        totals.fleets_sunk += 1
        totals.shots_to_sink_them += len(fired)
    totals.streak = totals.streak + 1 if won else 0
    totals.best_streak = max(totals.best_streak, totals.streak)
    if run := game.runs.fired_by(seat):  # a game can be won before one seat has fired
        totals.first_shots[run[0]] += 1
    for square in squares_in(hull(game.seats[seat].fleet)):
        totals.ships[square] += 1


def delete_totals(player_id: str, **kwargs: Any) -> None:
    Career.objects.filter(pk=player_id).delete()
    RulesetCareer.objects.filter(player=player_id).delete()
    Rivalry.objects.filter(player=player_id).delete()
    Refund.objects.filter(player=player_id).delete()
    for seat in (0, 1):
        theirs = {f"player_{seat}": player_id, f"rating_{seat}__isnull": False}
        ids = list(StoredGame.objects.filter(rated=True, **theirs).values_list("pk", flat=True))
        for start in range(0, len(ids), ERASED_AT_ONCE):
            batch = StoredGame.objects.filter(pk__in=ids[start : start + ERASED_AT_ONCE])
            batch.update(**{f"rating_{seat}": None})


def follow_label(player_id: str, program: bool, **kwargs: Any) -> None:
    Career.objects.filter(pk=player_id).update(is_program=program)
    relist(player_id)


def _count_meeting(player_id: str, opponent_id: str, *, won: bool) -> None:
    """Both careers are locked, so no other game can add the row meanwhile."""
    pair = {"player_id": player_id, "opponent_id": opponent_id}
    if not Rivalry.objects.filter(**pair).update(games=F("games") + 1, wins=F("wins") + int(won)):
        Rivalry.objects.create(**pair, games=1, wins=int(won))


def _without_deleted_players(game: Game) -> Game:
    """A game can wait for a reveal until after its loser has deleted their account."""
    for number, seat in enumerate(game.seats):
        if seat.player and seat.player.name is None:
            delete_totals(seat.player.id)
            game = game.with_seat(number, rating=None)
    return game


def _locked_careers(game: Game) -> list[Career]:
    """Always in order of id, or two games between the same players could wait on each other."""
    people = sorted(seat.player for seat in game.seats if seat.player)
    first_games = [Career(pk=each.id, is_program=each.program) for each in people]
    Career.objects.bulk_create(first_games, ignore_conflicts=True)
    careers = Career.objects.filter(pk__in=[each.id for each in people]).order_by("pk")
    return sorted(careers.select_for_update(), key=lambda career: game.seat_of(career.pk) or 0)


def _ruleset_careers(game: Game, careers: list[Career]) -> list[RulesetCareer]:
    ruleset, ids = game.rules.ruleset.name, [career.pk for career in careers]
    stored = RulesetCareer.objects.filter(player__in=ids, ruleset=ruleset)
    found = {part.player_id: part for part in stored}
    return [found.get(each) or RulesetCareer(player_id=each, ruleset=ruleset) for each in ids]
