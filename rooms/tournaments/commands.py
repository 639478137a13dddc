"""All that entrants, organisers and the host can do to a tournament. Each is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from bots.roster import LEVELS
from games import limits
from games.hosting.current import require_unpaused
from games.now import now
from games.rules.game import EndReason
from games.rules.refusal import Refusal
from rooms.tournaments import director, pairing
from rooms.tournaments.models import Entrant, Pair, Tournament

UNSTARTED_LIFE = timedelta(days=30)


def create(organiser_id: str, **terms: Any) -> Tournament:
    _require_room(organiser_id)
    moment = now()
    return Tournament.objects.create(
        organiser_id=organiser_id, created_at=moment, due_at=moment + UNSTARTED_LIFE, **terms
    )


def join(tournament_id: str, player_id: str) -> None:
    """Enter, or come back after leaving or sitting out."""
    with _changing(tournament_id) as tournament:
        entrant = tournament.entrants.filter(player=player_id).first()
        if entrant and entrant.state == "active":
            return
        limits.ENTRIES.spend(player_id)
        if entrant and entrant.state == "removed":
            raise Refusal("forbidden", _("The organiser has removed you from this tournament."))
        if entrant:
            _require_unfinished(tournament)
            if tournament.is_league:
                raise Refusal("wrong_status", _("You gave up your games when you left the league."))
            _require_room(player_id, besides=tournament_id)
            entrant.state, entrant.missed = "active", 0
            entrant.save()
            return
        _require_open_to_entries(tournament)
        _require_room(player_id, besides=tournament_id)
        if tournament.is_league:
            _require_room_for_a_league(player_id)
        players = tournament.entrants.filter(bot="").exclude(state="removed")
        if players.count() >= tournament.max_entrants:
            raise Refusal("game_full", _("This tournament is full. You can watch it."))
        tournament.entrants.create(player_id=player_id, free_at=now())


def leave(tournament_id: str, player_id: str, reason: EndReason = "left") -> None:
    """A game under way is lost, unless it is decided."""
    with _changing(tournament_id) as tournament:
        entry = tournament.entrants.filter(player=player_id).exclude(state="removed")
        if tournament.status == "waiting":
            entry.delete()
        elif not _is_over(tournament):
            entry.exclude(state="left").update(state="left", left_because=reason)


def add_bot(tournament_id: str, organiser_id: str, level: str) -> None:
    with _changing(tournament_id, organiser_id) as tournament:
        _require_unfinished(tournament)
        if tournament.is_league:
            raise Refusal("invalid", _("A bot is always there, so play it live."), "level")
        entry = tournament.entrants.filter(bot__startswith=f"{level}/")
        if entry.filter(state="active").exists():
            return
        if not entry.update(state="active"):
            _require_open_to_entries(tournament)
            tournament.entrants.create(bot=LEVELS[level].version, free_at=now())
        _note_intervention(tournament)


def remove(tournament_id: str, organiser_id: str, player_id: str | None, level: str | None) -> None:
    """As if they had left, but a player cannot come back."""
    with _changing(tournament_id, organiser_id) as tournament:
        _require_unfinished(tournament)
        which = {"player": player_id} if player_id else {"bot__startswith": f"{level}/"}
        entry = tournament.entrants.filter(**which).exclude(state="removed")
        if level and tournament.status == "waiting":
            entry.delete()
        elif entry.update(state="removed", in_field=tournament.status != "waiting"):
            _note_intervention(tournament)


def start(tournament_id: str, organiser_id: str) -> None:
    with _changing(tournament_id, organiser_id) as tournament:
        _require_unfinished(tournament)
        if tournament.status == "running":
            return
        require_unpaused()
        tournament.status, tournament.started_at = "running", now()
        if tournament.minutes:
            tournament.ends_at = tournament.started_at + timedelta(minutes=tournament.minutes)
        elif not _make_pairs(tournament, list(tournament.entrants.filter(state="active"))):
            if tournament.is_league:
                raise Refusal("wrong_status", _("A league needs two entrants. Share its link."))
            detail = _("A round robin needs two entrants. Share its link, or add a house bot.")
            raise Refusal("wrong_status", detail)
        elif tournament.is_league:
            assert tournament.turn_seconds
            tournament.ends_at = tournament.started_at + timedelta(seconds=tournament.turn_seconds)


def stop(tournament_id: str, organiser_id: str | None = None) -> None:
    """Games that are not decided are cancelled. With no organiser, it is the host."""
    with _changing(tournament_id, organiser_id) as tournament:
        if _is_over(tournament):
            return
        tournament.stopped_at = now()
        if organiser_id:
            _note_intervention(tournament)
        if tournament.status == "waiting":
            director.finish(tournament)


def remove_name(tournament_id: str) -> None:
    """For the host, since a name is the only text that an organiser writes."""
    with _changing(tournament_id) as tournament:
        tournament.name = tournament.id


def require_organiser(tournament: Tournament, player_id: str) -> None:
    if player_id != tournament.organiser_id:
        raise Refusal("forbidden", _("Only the organiser of this tournament can do that."))


@contextmanager
def _changing(tournament_id: str, organiser_id: str | None = None) -> Iterator[Tournament]:
    with transaction.atomic():
        tournament = Tournament.objects.lock(tournament_id)
        if organiser_id:
            require_organiser(tournament, organiser_id)
        before = _state(tournament)
        yield tournament
        if _state(tournament) == before:
            return
        if tournament.status != "waiting":
            tournament.due_at = now()  # so a director carries on, should this process die
        director.save(tournament)
    if tournament.status != "waiting":
        director.advance(tournament_id)


def _state(tournament: Tournament) -> object:
    """All that a command can change, so that a repeat is neither stored nor broadcast."""
    return model_to_dict(tournament), set(tournament.entrants.values_list("pk", "state"))


def _make_pairs(tournament: Tournament, entrants: list[Entrant]) -> list[Pair]:
    return Pair.objects.bulk_create(
        Pair(tournament=tournament, round=number, one=one, other=other)
        for number, one, other in pairing.schedule(entrants)
    )


def _note_intervention(tournament: Tournament) -> None:
    """From now on the standings ask whether the organiser may have gained by it."""
    if tournament.status == "running":
        tournament.intervened_at = tournament.intervened_at or now()


def _is_over(tournament: Tournament) -> bool:
    return tournament.status == "finished" or tournament.stopped_at is not None


def _require_unfinished(tournament: Tournament) -> None:
    if _is_over(tournament):
        raise Refusal("wrong_status", _("This tournament is over."))


def _require_open_to_entries(tournament: Tournament) -> None:
    _require_unfinished(tournament)
    if tournament.status == "running" and tournament.system == "round_robin":
        raise Refusal("wrong_status", _("This round robin has started. You can watch it."))


def _require_room(player_id: str, besides: str = "") -> None:
    entered = Entrant.objects.filter(player=player_id, state__in=["active", "away"])
    own = Tournament.objects.filter(Q(organiser=player_id) | Q(pk__in=entered.values("tournament")))
    others = own.exclude(status="finished").exclude(pk=besides)
    if settings.RATE_LIMITS and others.count() >= limits.MAX_OPEN_TOURNAMENTS_PER_PLAYER:
        detail = _("You are in too many unfinished tournaments. Stop or leave one first.")
        raise Refusal("rate_limited", detail, retry_after=60)


def _require_room_for_a_league(player_id: str) -> None:
    entered = Entrant.objects.filter(player=player_id, state="active", tournament__pace="own")
    unfinished = entered.exclude(tournament__status="finished")
    if settings.RATE_LIMITS and unfinished.count() >= limits.MAX_OPEN_LEAGUES_PER_PLAYER:
        detail = _("You are in too many unfinished leagues. Finish or leave one first.")
        raise Refusal("rate_limited", detail, retry_after=60)
