"""Drafting, locking and revealing a fleet."""

from dataclasses import replace
from datetime import datetime
from random import Random

from games.rules import endings
from games.rules.apply import apply
from games.rules.clock import restart_clock
from games.rules.commitments import (
    coin_toss,
    fleet_commitment,
    host_salt,
    new_secret,
)
from games.rules.fleet import Fleet
from games.rules.game import BOT_SEAT, Game, Placer, Standby
from games.rules.i18n import gettext as _
from games.rules.moves.checks import require_status
from games.rules.moves.firing import answered
from games.rules.outcome import Outcome
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal


def save_draft(game: Game, seat: int, draft: Fleet, standby: Standby | None = None) -> Game:
    """A draft is private, so it does not move the version."""
    if standby:
        _require_sealable(game)
    _require_unlocked(game, seat)
    saved = game.with_seat(seat, draft=draft, standby=standby)
    return game if saved == game else saved


def confirm(
    game: Game,
    seat: int,
    fleet: Fleet,
    salt: str | None,
    now: datetime,
    chance: Random,
    placer: Placer = "player",
) -> Game:
    """Lock an open fleet, or reveal a sealed one."""
    mine = game.seats[seat]
    if mine.fleet == fleet and salt in (None, mine.salt):
        return game
    if mine.is_unrevealed:
        return _reveal(game, seat, fleet, salt or "", now)
    _require_unlocked(game, seat)
    locked = committed(game, seat, fleet, salt or _new_salt(game, chance), placer)
    return _start_if_ready(locked.next_version(), now)


def seal(game: Game, seat: int, commitment: str, now: datetime, placer: Placer = "player") -> Game:
    """Lock a fleet by its hash alone."""
    _require_sealable(game)
    if game.seats[seat].commitment == commitment:
        return game
    _require_unlocked(game, seat)
    return _start_if_ready(_sealed(game, seat, commitment, placer).next_version(), now)


def committed(game: Game, seat: int, fleet: Fleet, salt: str, placer: Placer) -> Game:
    commitment = fleet_commitment(game.id, seat, fleet, salt)
    game = game.without_draft(seat)
    return game.with_seat(seat, fleet=fleet, salt=salt, commitment=commitment, placed_by=placer)


def place_by_clock(game: Game, late: list[int], now: datetime, chance: Random) -> Game:
    for number in late:
        game = _placed_by_clock(game, number, chance)
    return _start_if_ready(game.next_version(), now)


def _reveal(game: Game, seat: int, fleet: Fleet, salt: str, now: datetime) -> Game:
    if fleet_commitment(game.id, seat, fleet, salt) != game.seats[seat].commitment:
        detail = _("That fleet and salt do not hash to the commitment that you sealed.")
        raise Refusal("fleet_locked", detail)
    require_status(game, "placing", "playing")
    if game.overturned and seat != game.turn:
        raise Refusal("wrong_status", _("The time to reveal your fleet has passed."))
    revealed = game.with_seat(seat, fleet=fleet, salt=salt)
    if game.decision:
        return endings.after_reveal(revealed.next_version(), now)
    if seat in revealed.liars:
        return endings.decide(revealed.next_version(), Outcome.won_by(1 - seat, "cheated"), now)
    # Handed to the host, who answers from now on.
    opened, waiting = revealed.with_seat(seat, sealed=False), game.battle.unanswered
    if waiting and waiting.seat != seat:
        return apply(opened, answered(opened, waiting), now)
    return opened.next_version()


def _require_unlocked(game: Game, seat: int) -> None:
    if game.seats[seat].commitment:
        raise Refusal("fleet_locked", _("Your fleet is confirmed and cannot change."))
    if not game.may_place(seat):
        require_status(game, "placing")


def _require_sealable(game: Game) -> None:
    if game.rules.pace == "own":
        detail = _("At your own pace the host answers while you are away, so fleets are open.")
        raise Refusal("invalid", detail, "commitment")


def _new_salt(game: Game, chance: Random) -> str:
    return new_secret(chance) if game.seats[BOT_SEAT].memory is None else host_salt(game.seed)


def _sealed(game: Game, seat: int, commitment: str, placer: Placer) -> Game:
    game = game.without_draft(seat)
    return game.with_seat(seat, commitment=commitment, sealed=True, placed_by=placer)


def _placed_by_clock(game: Game, seat: int, chance: Random) -> Game:
    draft, standby = game.seats[seat].draft, game.seats[seat].standby
    if standby:
        return _sealed(game, seat, *standby)
    fleet = random_fleet(chance, draft, game.rules.ruleset)
    game = game.with_seat(seat, no_show=not draft)
    return committed(
        game, seat, fleet, _new_salt(game, chance), "player" if fleet == draft else "timer"
    )


def _start_if_ready(game: Game, now: datetime) -> Game:
    zero, one = (seat.commitment for seat in game.seats)
    if not (zero and one):
        return game
    first = coin_toss(game.seed, zero, one)
    return restart_clock(replace(game, status="playing", first=first, started_at=now), now)
