"""Which changes to a game are news to whom. A shot is none, and neither is one's own doing."""

from typing import Literal

from games.rules.game import BOT_SEAT, Game, Person

Topic = Literal["challenge", "place", "battle", "overdue", "reveal", "result", "rematch"]

RESULTS: tuple[Topic, ...] = ("result", "rematch")
OWN_DOING = ("resigned", "left", "banned", "deleted")


def is_practice(game: Game) -> bool:
    """Nobody waits for a game against a house bot."""
    return bool(game.seats[BOT_SEAT].bot and not game.tournament)


def people_in(game: Game) -> dict[int, Person]:
    """By seat, which for a player who is challenged is the free one."""
    persons = enumerate([game.seats[0].player, game.seats[1].player or game.invited])
    return {seat: person for seat, person in persons if person and not person.program}


def is_awaited(game: Game, seat: int) -> bool:
    return game.may_place(seat) or game.must_move(seat)


def topic_for(game: Game, seat: int) -> Topic | None:
    """What there is to tell this seat of the game as it stands."""
    if game.status == "waiting":
        return "challenge" if seat == 1 else None
    if game.status == "placing":
        return "place" if game.may_place(seat) else None
    if game.status == "finished":
        return _finished_topic(game, seat)
    if game.decision:
        return "reveal" if game.turn == seat else None
    if game.overdue_since and game.turn == seat:
        return "overdue"
    return "battle" if game.rules.pace == "live" or game.must_move(seat) else None


def news_in(before: Game | None, after: Game) -> dict[str, Topic]:
    """By player."""
    if is_practice(after):
        return {}
    return {
        person.id: topic
        for seat, person in people_in(after).items()
        if (topic := topic_for(after, seat)) and not (before and _knows(before, after, seat, topic))
    }


def _finished_topic(game: Game, seat: int) -> Topic | None:
    if not game.seats[1].player and not game.seats[1].bot:
        was_left_standing = game.invited or game.rules.pace == "own"
        came_to_nothing = was_left_standing and game.end_reason in ("declined", "expired")
        return "result" if seat == 0 and came_to_nothing else None
    # A live offer lapses when its maker leaves.
    offered = game.rules.pace == "own" and game.seats[1 - seat].wants_rematch
    return "rematch" if offered and not game.seats[seat].wants_rematch else "result"


def _knows(before: Game, after: Game, seat: int, topic: Topic) -> bool:
    if topic == topic_for(before, seat):
        return after.held_for != seat or before.held_for == seat
    if topic == "place":
        return seat == 1  # who has just joined
    if topic == "battle":
        return before.status != "placing" or before.may_place(seat)
    if topic == "result":
        gave_up = after.ended_by == seat and after.end_reason in OWN_DOING
        return before.status == "finished" or gave_up or _has_fired(before, after, seat)
    return False


def _has_fired(before: Game, after: Game, seat: int) -> bool:
    return len(after.runs.fired_by(seat)) > len(before.runs.fired_by(seat))
