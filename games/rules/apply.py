"""All that a shot does to a game, whichever way it is stored or heard of."""

from datetime import datetime

from games.rules import endings
from games.rules.clock import full_time, turn_time
from games.rules.events import Event
from games.rules.game import Game


def apply(game: Game, event: Event, now: datetime) -> Game:
    """The game after an event that the rules allow, with a live clock restarted at `now`."""
    battle = game.battle.after(event)
    assert battle.turn is not None
    due_at = now + turn_time(game, battle.turn) if game.rules.pace == "live" else game.due_at
    game = game.next_version(events=battle.log, due_at=due_at, overdue_since=None)
    return endings.decide(game, outcome, now) if (outcome := battle.outcome) else game


def clock_started_at(game: Game) -> datetime:
    assert game.due_at
    return game.due_at - full_time(game)


def is_one_event_after(game: Game, earlier: Game) -> bool:
    """Whether all that has happened since is one shot or answer, which decided nothing."""
    if game.status != "playing" or game.decision or game.version != earlier.version + 1:
        return False
    event = game.battle.last_event
    if event is None or event.n != earlier.battle.shot_count + 1 or game.events == earlier.events:
        return False
    return apply(earlier, event, clock_started_at(game)) == game
