"""All that is written. Each is safe to repeat, and to race on any number of processes."""

from datetime import date
from random import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from bots.ladder.play import sink
from bots.roster import BOTS
from games import limits
from games.now import now
from games.rules.board import mask_of
from games.rules.commitments import daily_seed, new_secret
from games.rules.fleet import fleet_line
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal
from games.rules.rulesets import CLASSIC
from rooms.daily.dates import is_today_somewhere
from rooms.daily.models import Day, Run

# Versions that remember nothing, since the fleet is nobody's.
PAR_BOTS = ("easy/1", "medium/1", "hard/1", "expert/1")


def day_of(when: date, caller: str) -> Day:
    if day := Day.objects.filter(date=when).first():
        return day
    if not is_today_somewhere(when):
        limits.DAILY_FLEETS.spend(caller)
    chance = SystemRandom()
    drawn = {"fleet_line": fleet_line(random_fleet(chance)), "salt": new_secret(chance)}
    return Day.objects.get_or_create(date=when, defaults=drawn)[0]


def par_of(day: Day) -> dict[str, int]:
    """What each bot needs. That is some 60 ms, once for each date, in a request's thread."""
    if day.par is None:
        fleet = day.fleet
        seed = daily_seed(day.date, fleet)
        day.par = {bot: len(sink(BOTS[bot], fleet, seed, CLASSIC)) for bot in PAR_BOTS}
        day.save(update_fields=["par"])
    return dict(day.par)


def fire(day: Day, player_id: str, square: int, caller: str, *, practice: bool = False) -> Run:
    run = day.runs.filter(player=player_id).first()
    if run and square in bytes(run.squares):
        return run
    if not run:
        limits.DAILY_FLEETS.spend(caller)
    with transaction.atomic():
        fresh = {"started_at": now(), "practice": practice or not is_today_somewhere(day.date)}
        locked = Run.objects.select_for_update()
        run = locked.get_or_create(day=day, player_id=player_id, defaults=fresh)[0]
        run.day = day
        if square not in bytes(run.squares):
            _add_shot(run, square)
    return run


def _add_shot(run: Run, square: int) -> None:
    if run.finished_at:
        raise Refusal("wrong_status", _("You have sunk this fleet already."))
    run.squares = bytes([*bytes(run.squares), square])
    if not hull(run.day.fleet) & ~mask_of(run.squares):
        run.finished_at, run.on_time = now(), is_today_somewhere(run.day.date)
    run.save(update_fields=["squares", "finished_at", "on_time"])
