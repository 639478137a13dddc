"""All that a shot does to a game, whichever way it is stored or heard of."""

from datetime import datetime

from games.rules import endings, events
from games.rules.board import SQUARES
from games.rules.clock import full_time, turn_time
from games.rules.events import Event, Fired
from games.rules.game import Game


def apply(game: Game, event: Event, now: datetime) -> Game:
    """The game after an event that the rules allow, with the clock restarted at `now`."""
    ruleset, seat = game.rules.ruleset, event.seat
    log = events.append(game.events, event, ruleset)
    if isinstance(event, Fired):
        return game.next_version(events=log, due_at=now + turn_time(game, 1 - seat))
    on_turn = ruleset.next_shooter(seat, event.answer.result)
    game = game.next_version(events=log, due_at=now + turn_time(game, on_turn))
    if event.answer.sunk and events.count_sunk(log, seat) == len(ruleset.ships):
        return endings.decide(game, "sunk", seat, now)
    if event.n >= len(SQUARES) and len(game.fired_by(seat)) == len(SQUARES):
        return endings.decide(game, "cheated", seat, now)  # no true fleet outlasts every square
    return game


def clock_started_at(game: Game) -> datetime:
    assert game.due_at
    return game.due_at - full_time(game)


def is_one_event_after(game: Game, earlier: Game) -> bool:
    """Whether all that has happened since is one shot or answer, which decided nothing."""
    if game.status != "playing" or game.decision or game.version != earlier.version + 1:
        return False
    event = game.last_event
    if event is None or event.n != earlier.shot_count + 1 or game.events == earlier.events:
        return False
    return apply(earlier, event, clock_started_at(game)) == game
