"""How a game ends, once sealed seats have had their time to reveal."""

from dataclasses import replace
from datetime import datetime, timedelta

from games.rules.clock import LOSER_REVEAL_SECONDS, restart_clock
from games.rules.game import EXTENDED_FORMAT, Decision, EndReason, Game
from games.rules.outcome import Ending, Outcome

MIN_SHOTS_FOR_RESULT = 2
ABORTED = Outcome("aborted")


def forfeit(game: Game, loser: int, reason: EndReason, now: datetime) -> Game:
    """Before the second shot that is a false start, but a tournament needs a result."""
    ending: Ending = "timeout" if reason in ("timeout", "no_show") else "resigned"
    outcome = Outcome.won_by(1 - loser, ending)
    game = game.next_version(ended_by=loser, end_reason=reason)
    if game.battle.shot_count >= MIN_SHOTS_FOR_RESULT:
        return decide(game, outcome, now)
    if ending == "timeout" and game.never_came(loser):
        game = replace(game, end_reason="no_show")
    if ending == "timeout" and game.tournament and game.never_came(1 - loser):
        return finish(replace(game, ended_by=None, end_reason="no_show"), ABORTED, now)
    if game.tournament or _has_run_at_stake(game, loser, ending):
        return replace(finish(game, outcome, now), format=EXTENDED_FORMAT)
    return finish(game, ABORTED, now)


def decide(game: Game, outcome: Outcome, now: datetime) -> Game:
    """End the game, or first ask the sealed seats for their fleets."""
    assert outcome.winner is not None
    if not any(seat.is_unrevealed for seat in game.seats):
        return finish(game, outcome, now)
    return restart_clock(replace(game, decision=Decision(outcome.ending, outcome.winner, now)), now)


def after_reveal(game: Game, now: datetime) -> Game:
    assert game.decision
    _, winner, decided_at = game.decision
    if game.overturned:
        return _settle(game, now)
    if game.seats[winner].is_unrevealed:
        return game
    if winner in game.liars:
        return _overturn(game, now)
    last_chance = decided_at + timedelta(seconds=LOSER_REVEAL_SECONDS)
    if game.seats[1 - winner].is_unrevealed and now < last_chance:
        return replace(game, due_at=last_chance)
    return _settle(game, now)


def give_up_on_reveal(game: Game, now: datetime) -> Game:
    """The seat on turn is waited for no longer."""
    assert game.decision
    give_up = _overturn if game.turn == game.decision.winner else _settle
    return give_up(game.next_version(), now)


def finish(game: Game, outcome: Outcome, now: datetime) -> Game:
    ending, winner, losers = outcome
    counts = (winner is not None and game.went_far_enough) or bool(losers and game.liars)
    return replace(
        game.without_draft(0).without_draft(1),
        format=game.rules.format,
        status="finished",
        ending=ending,
        winner=winner,
        rated=game.rated and counts,
        finished_at=now,
        due_at=None,
        overdue_since=None,
        held_for=None,
    )


def _has_run_at_stake(game: Game, loser: int, ending: Ending) -> bool:
    """At their own pace, shots ahead count, and nobody escapes one shot by staying away."""
    if game.rules.pace == "live" or game.status != "playing":
        return False
    outlasted = ending == "timeout" and not game.never_came(1 - loser)
    return outlasted or game.runs.shot_count >= MIN_SHOTS_FOR_RESULT


def _overturn(game: Game, now: datetime) -> Game:
    """The decision's winner has failed, so the result turns on the other seat's fleet."""
    assert game.decision
    if not game.seats[1 - game.decision.winner].is_unrevealed:
        return _settle(game, now)
    return restart_clock(replace(game, overturned=_by_reveals(game).ending), now)


def _settle(game: Game, now: datetime) -> Game:
    return finish(game, _by_reveals(game), now)


def _by_reveals(game: Game) -> Outcome:
    assert game.decision
    decided = Outcome.won_by(game.decision.winner, game.decision.ending)
    unrevealed = [number for number, seat in enumerate(game.seats) if seat.is_unrevealed]
    return decided.after_reveals(game.liars, unrevealed)
