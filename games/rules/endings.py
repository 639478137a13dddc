"""How a game ends. Nobody wins without a fleet that is open, or revealed and true."""

from dataclasses import replace
from datetime import datetime, timedelta

from games.rules.clock import LOSER_REVEAL_SECONDS, restart_clock
from games.rules.game import FORMAT, WALKOVER_FORMAT, Decision, Ending, EndReason, Game
from games.rules.honesty import has_lied
from games.rules.outcome import outcome_of, went_far_enough

MIN_SHOTS_FOR_RESULT = 2


def forfeit(game: Game, loser: int, reason: EndReason, now: datetime) -> Game:
    """Before the second shot that is a false start, but a tournament needs a result."""
    ending: Ending = "timeout" if reason in ("timeout", "no_show") else "resigned"
    game = game.next_version(ended_by=loser, end_reason=reason)
    if game.shot_count >= MIN_SHOTS_FOR_RESULT:
        return decide(game, ending, 1 - loser, now)
    if ending == "timeout" and game.never_came(loser):
        game = replace(game, end_reason="no_show")
    if not game.tournament:
        return finish(game, "aborted", None, now)
    if ending == "timeout" and game.never_came(1 - loser):
        return finish(replace(game, ended_by=None, end_reason="no_show"), "aborted", None, now)
    return replace(finish(game, ending, 1 - loser, now), format=WALKOVER_FORMAT)


def decide(game: Game, ending: Ending, winner: int, now: datetime) -> Game:
    """End the game, or first ask the sealed seats for their fleets."""
    if not any(seat.is_unrevealed for seat in game.seats):
        return finish(game, ending, winner, now)
    return restart_clock(replace(game, decision=Decision(ending, winner, now)), now)


def after_reveal(game: Game, now: datetime) -> Game:
    assert game.decision
    ending, winner, decided_at = game.decision
    if game.overturned:
        return _finish_overturned(game, now)
    if game.seats[winner].is_unrevealed:
        return game
    if has_lied(game, winner):
        return _overturn(game, "cheated", now)
    last_chance = decided_at + timedelta(seconds=LOSER_REVEAL_SECONDS)
    if game.seats[1 - winner].is_unrevealed and now < last_chance:
        return replace(game, due_at=last_chance)
    return finish(game, ending, winner, now)


def give_up_on_reveal(game: Game, now: datetime) -> Game:
    """The seat on turn is waited for no longer."""
    assert game.decision
    ending, winner, _ = game.decision
    game = game.next_version()
    if game.overturned:
        return _finish_overturned(game, now)
    if game.turn == winner:
        return _overturn(game, "cheated" if ending == "cheated" else "unrevealed", now)
    return finish(game, ending, winner, now)


def finish(game: Game, ending: Ending, winner: int | None, now: datetime) -> Game:
    game = replace(
        game.without_draft(0).without_draft(1),
        format=FORMAT,
        status="finished",
        ending=ending,
        winner=winner,
        finished_at=now,
        due_at=None,
    )
    counts = (winner is not None and went_far_enough(game)) or bool(outcome_of(game).liars)
    return replace(game, rated=game.rated and counts)


def _overturn(game: Game, ending: Ending, now: datetime) -> Game:
    """The result now turns on the other seat's fleet."""
    assert game.decision
    other = game.seats[1 - game.decision.winner]
    game = replace(game, overturned=ending)
    if other.is_unrevealed:
        return restart_clock(game, now)
    return _finish_overturned(game, now)


def _finish_overturned(game: Game, now: datetime) -> Game:
    assert game.decision
    assert game.overturned
    other = 1 - game.decision.winner
    proved = not game.seats[other].is_unrevealed and not has_lied(game, other)
    return finish(game, game.overturned, other if proved else None, now)
