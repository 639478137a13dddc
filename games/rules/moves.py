"""Every way a game can change.

Each move returns the next game, or the very same object if the move was a harmless repeat, or
raises a `Refusal`. The order of the checks in a move is the order of precedence of their codes.
"""

from dataclasses import replace
from datetime import datetime
from random import Random

from games.rules import endings, honesty, own_pace
from games.rules.apply import apply
from games.rules.board import SQUARE_NAMES
from games.rules.clock import deadline, mark_overdue, restart_clock
from games.rules.commitments import (
    coin_toss,
    fleet_commitment,
    host_salt,
    memory_seed,
    new_secret,
    seed_commitment,
)
from games.rules.events import Fired, Shot
from games.rules.fleet import Fleet
from games.rules.game import BOT_SEAT, EndReason, Game, Person, Placer, Rules, Seat, Standby, Status
from games.rules.i18n import gettext as _
from games.rules.observation import Answer, Result
from games.rules.outcome import Outcome
from games.rules.placement import Placement
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal


def create(
    game_id: str,
    creator: Person,
    opponent: Seat,
    rules: Rules,
    now: datetime,
    chance: Random,
    *,
    public: bool = False,
    rated: bool = False,
    invited: Person | None = None,
    tournament: str | None = None,
    listed: bool = True,
    league_ends_at: datetime | None = None,
) -> Game:
    """A new game. `opponent` is an empty seat, a person's, or a bot's with its fleet."""
    seed, paired = new_secret(chance), opponent.player or opponent.bot
    bot_salt = new_secret(chance) if opponent.bot else ""
    if opponent.memory is not None:
        seed = memory_seed(game_id, opponent.memory, bot_salt)
    game = Game(
        id=game_id,
        format=rules.format,
        rules=rules,
        public=public,
        seats=(Seat(player=creator), opponent),
        seed=seed,
        seed_commitment=seed_commitment(game_id, opponent.bot, seed),
        created_at=now,
        status="placing" if paired else "waiting",
        paired_at=now if paired else None,
        rated=rated,
        invited=invited,
        tournament=tournament,
        listed=listed,
        due_at=league_ends_at,
    )
    if opponent.bot:
        game = _committed(game, 1, opponent.fleet, bot_salt, "bot")
    return restart_clock(game, now)


def join(
    game: Game, person: Person, now: datetime, *, rated: bool = False, creator_is_away: bool = False
) -> Game:
    if game.seat_of(person.id) is not None:
        return game
    if game.invited and game.invited.id != person.id:
        raise Refusal("forbidden", _("This is a challenge to somebody else. You can watch."))
    creator = game.seats[0].player
    if game.status == "waiting" and game.public and creator and creator.program != person.program:
        raise Refusal("forbidden", _("A quick match pairs programs only with each other."))
    if game.seats[1].player or game.seats[1].bot:
        raise Refusal("game_full", _("Both seats are taken. You can watch this game."))
    _require(game, "waiting")
    if game.public and game.may_place(0):
        raise Refusal("wrong_status", _("That player has not placed their ships yet."))
    joined = game.with_seat(1, player=person).next_version(
        status="placing",
        paired_at=now,
        rated=rated and not game.restored,
        held_for=0 if creator_is_away and game.waits_for_absent_players else None,
    )
    return restart_clock(joined, now)


def arrive(game: Game, seat: int, now: datetime, *, other_is_away: bool = False) -> Game:
    """This seat knows that the game has begun. The other may have tired of waiting for it."""
    if game.held_for != seat:
        return game
    held_for = 1 - seat if other_is_away and game.may_place(1 - seat) else None
    return restart_clock(game.next_version(held_for=held_for), now)


def move_to_own_pace(game: Game, next_id: str, now: datetime) -> Game:
    """Signed terms never change, so a live invitation or search ends, and points to a new game."""
    if game.end_reason == "moved":
        return game
    _require(game, "waiting")
    if game.rules.pace == "own":
        raise Refusal("wrong_status", _("This game is at your own pace already."))
    moved = game.next_version(end_reason="moved", rematch=next_id)
    return endings.finish(moved, endings.ABORTED, now)


def decline(game: Game, player_id: str, now: datetime) -> Game:
    if not (game.invited and game.invited.id == player_id):
        raise Refusal("forbidden", _("Only the player who was challenged can decline."))
    if game.ended_by == 1 and not game.seats[1].player:
        return game
    _require(game, "waiting")
    return endings.forfeit(game, 1, "declined", now)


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
    committed = _committed(game, seat, fleet, salt or _new_salt(game, chance), placer)
    return _start_if_ready(committed.next_version(), now)


def seal(game: Game, seat: int, commitment: str, now: datetime, placer: Placer = "player") -> Game:
    """Lock a fleet by its hash alone."""
    _require_sealable(game)
    if game.seats[seat].commitment == commitment:
        return game
    _require_unlocked(game, seat)
    return _start_if_ready(_sealed(game, seat, commitment, placer).next_version(), now)


def fire(game: Game, seat: int, square: int, n: int | None, now: datetime) -> Game:
    battle = game.battle
    match battle.event(n) if n else None:
        case Fired(seat=shooter, square=target) | Shot(seat=shooter, answer=Answer(target)):
            if (shooter, target) == (seat, square):
                return game
    if game.rules.pace == "own":
        _require(game, "playing")
        if square in game.runs.fired_by(seat):
            raise _already_fired(square)
        return own_pace.fire(game, seat, square, now)
    upcoming = _require_next_shot(game, n)
    if battle.unanswered:
        raise Refusal("not_your_turn", _("The last shot has not been answered yet."))
    if (fault := battle.fault(upcoming, seat, square)) == "repeated":
        raise _already_fired(square)
    if fault:
        raise Refusal("not_your_turn", _("It is not your turn. Wait for the other side to fire."))
    fired = Fired(upcoming, seat, square, now)
    return apply(game, fired if game.seats[1 - seat].sealed else _answered(game, fired), now)


def answer_shot(
    game: Game, seat: int, n: int, result: Result, sunk: Placement | None, now: datetime
) -> Game:
    """A sealed seat's answer to the shot that waits for one."""
    shot = game.battle.event(n)
    if isinstance(shot, Shot) and (shot.seat, *shot.answer[1:]) == (1 - seat, result, sunk):
        return game
    _require_next_shot(game, n)
    if not isinstance(shot, Fired) or shot.seat == seat:
        raise Refusal("not_your_turn", _("No shot is waiting for your answer."))
    told = Answer(shot.square, result, sunk)
    if result != "miss":
        honesty.require_possible(told, game.battle.known_to(shot.seat))
    return apply(game, Shot(n, shot.seat, told, shot.at), now)


def resign(game: Game, seat: int, now: datetime) -> Game:
    _require(game, "waiting", "placing", "playing")
    if not game.decision:
        return endings.forfeit(game, seat, "resigned", now)
    # A loser's repeat must not cut short their own reveal, but a winner may give the win up.
    could_win = game.overturned or seat == game.decision.winner
    return endings.give_up_on_reveal(game, now) if could_win and seat == game.turn else game


def claim(game: Game, seat: int, now: datetime) -> Game:
    """End a game between friends in which the other seat's clock has run out."""
    if game.ended_by == 1 - seat and game.end_reason in ("timeout", "no_show"):
        return game
    _require(game, "playing")
    if not game.overdue_since or game.turn == seat:
        raise Refusal("wrong_status", _("Your opponent's time has not run out."))
    return endings.forfeit(game, 1 - seat, "timeout", now)


def forfeit(game: Game, seat: int, reason: EndReason, now: datetime) -> Game:
    """The site resigns for a seat. A win that is decided stands, while it can still be proved."""
    if game.status == "finished":
        return game
    if not game.decision:
        return endings.forfeit(game, seat, reason, now)
    return resign(game, seat, now) if reason in ("banned", "deleted") else game


def cancel(game: Game, now: datetime, reason: EndReason = "host") -> Game:
    _require(game, "waiting", "placing", "playing")
    _require_undecided(game)
    return endings.finish(game.next_version(end_reason=reason), Outcome("cancelled"), now)


def call_off(game: Game, now: datetime) -> Game:
    """For either player of a restored game, whose lost moves may have given the fleets away."""
    if game.end_reason == "restored":
        return game
    if not game.restored:
        raise Refusal("wrong_status", _("Only a game restored from a backup can be called off."))
    return cancel(game, now, "restored")


def run_out(game: Game, now: datetime, chance: Random) -> Game:
    """What happens when `due_at` passes."""
    if game.due_at is None or now < game.due_at:
        return game
    if game.bot_on_turn:
        return restart_clock(game, now)
    if game.decision:
        return endings.give_up_on_reveal(game, now)
    if (turn := game.turn) is not None:
        if game.rules.claim and game.rules.turn_seconds and not game.overdue_since:
            return mark_overdue(game, now)
        return endings.forfeit(game, turn, "timeout", now)
    late = [number for number, seat in enumerate(game.seats) if not seat.commitment]
    if game.status == "waiting":
        return endings.finish(game.next_version(end_reason="expired"), endings.ABORTED, now)
    if game.rules.pace == "own" or not deadline(game):
        if len(late) == 1:
            return endings.forfeit(game, late[0], "no_show", now)
        return endings.finish(game.next_version(end_reason="no_show"), endings.ABORTED, now)
    for number in late:
        game = _placed_by_clock(game, number, chance)
    return _start_if_ready(game.next_version(), now)


def offer_rematch(game: Game, seat: int, next_id: str) -> Game:
    """Once both seats have asked, the game points to `next_id`. A bot always agrees."""
    _require(game, "finished")
    other = game.seats[1 - seat]
    if not (other.player or other.bot):
        raise Refusal("wrong_status", _("Nobody joined this game. Start a new one instead."))
    if game.seats[seat].wants_rematch:
        return game
    if other.bot:
        game = game.with_seat(1 - seat, wants_rematch=True)
    rematch = next_id if game.seats[1 - seat].wants_rematch else None
    return game.with_seat(seat, wants_rematch=True).next_version(rematch=rematch)


def withdraw_rematch(game: Game, seat: int) -> Game:
    _require(game, "finished")
    if game.rematch:
        raise Refusal("wrong_status", _("The rematch has been accepted already."))
    if not game.seats[seat].wants_rematch:
        return game
    return game.with_seat(seat, wants_rematch=False).next_version()


def _reveal(game: Game, seat: int, fleet: Fleet, salt: str, now: datetime) -> Game:
    if fleet_commitment(game.id, seat, fleet, salt) != game.seats[seat].commitment:
        detail = _("That fleet and salt do not hash to the commitment that you sealed.")
        raise Refusal("fleet_locked", detail)
    _require(game, "placing", "playing")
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
        return apply(opened, _answered(opened, waiting), now)
    return opened.next_version()


def _answered(game: Game, fired: Fired) -> Shot:
    """The shot with the answer that an open fleet owes it."""
    told = game.battle.true_answer(game.seats[1 - fired.seat].fleet, fired.seat, fired.square)
    return Shot(fired.n, fired.seat, told, fired.at)


def _require(game: Game, *statuses: Status) -> None:
    if game.status not in statuses:
        details = {
            "waiting": _("The game is still waiting for an opponent."),
            "placing": _("Ships are still being placed."),
            "playing": _("The game is under way."),
            "finished": _("The game is over."),
        }
        raise Refusal("wrong_status", details[game.status])


def _require_unlocked(game: Game, seat: int) -> None:
    if game.seats[seat].commitment:
        raise Refusal("fleet_locked", _("Your fleet is confirmed and cannot change."))
    if not game.may_place(seat):
        _require(game, "placing")


def _require_sealable(game: Game) -> None:
    if game.rules.pace == "own":
        detail = _("At your own pace the host answers while you are away, so fleets are open.")
        raise Refusal("invalid", detail, "commitment")


def _already_fired(square: int) -> Refusal:
    detail = _("You have already fired at %(square)s. Choose another square.")
    return Refusal("already_fired", detail % {"square": SQUARE_NAMES[square]}, "square")


def _require_undecided(game: Game) -> None:
    if game.decision:
        raise Refusal("wrong_status", _("The game is decided. Sealed fleets are being revealed."))


def _require_next_shot(game: Game, n: int | None) -> int:
    """The number of the next shot, if the battle goes on and `n` is no other."""
    _require(game, "playing")
    _require_undecided(game)
    upcoming = game.battle.shot_count + 1
    if n not in (None, upcoming):
        detail = _("The next shot is number %(n)s. Reload the game.") % {"n": upcoming}
        raise Refusal("stale_shot", detail, "n")
    return upcoming


def _new_salt(game: Game, chance: Random) -> str:
    return new_secret(chance) if game.seats[BOT_SEAT].memory is None else host_salt(game.seed)


def _committed(game: Game, seat: int, fleet: Fleet, salt: str, placer: Placer) -> Game:
    commitment = fleet_commitment(game.id, seat, fleet, salt)
    game = game.without_draft(seat)
    return game.with_seat(seat, fleet=fleet, salt=salt, commitment=commitment, placed_by=placer)


def _sealed(game: Game, seat: int, commitment: str, placer: Placer) -> Game:
    game = game.without_draft(seat)
    return game.with_seat(seat, commitment=commitment, sealed=True, placed_by=placer)


def _placed_by_clock(game: Game, seat: int, chance: Random) -> Game:
    draft, standby = game.seats[seat].draft, game.seats[seat].standby
    if standby:
        return _sealed(game, seat, *standby)
    fleet = random_fleet(chance, draft, game.rules.ruleset)
    game = game.with_seat(seat, no_show=not draft)
    return _committed(
        game, seat, fleet, _new_salt(game, chance), "player" if fleet == draft else "timer"
    )


def _start_if_ready(game: Game, now: datetime) -> Game:
    zero, one = (seat.commitment for seat in game.seats)
    if not (zero and one):
        return game
    first = coin_toss(game.seed, zero, one)
    return restart_clock(replace(game, status="playing", first=first, started_at=now), now)
