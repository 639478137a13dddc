"""The five things that a record can show by itself. Each check stops at its first fault."""

from collections.abc import Callable, Iterator, Mapping

from games.proof.record import Record, Seat, Shot
from games.proof.report import Finding
from games.rules.board import SQUARE_BY_NAME, SQUARE_NAMES
from games.rules.commitments import bot_randomness, coin_toss, fleet_commitment, seed_commitment
from games.rules.fleet import Fleet, parse_fleet
from games.rules.observation import Answer, Observation, answer
from games.rules.refusal import Refusal
from games.rules.rulesets import CLASSIC

Shooters = Mapping[str, Callable[[Observation, str], int]]


def check_fleets(record: Record) -> Finding:
    for number in (0, 1):
        if fault := _fleet_fault(record, number):
            return Finding("fleets", "fails", f"Seat {number}'s fleet {fault}.")
    return Finding("fleets", "holds", "Each revealed fleet is legal and hashes to its commitment.")


def check_seed(record: Record) -> Finding:
    if fault := _seed_fault(record):
        return Finding("seed", "fails", fault)
    toss = "" if record.first is None else ", and the coin toss chose who fired first"
    return Finding("seed", "holds", f"The seed hashes to its commitment{toss}.")


def check_shots(record: Record) -> Finding:
    if record.shots and not all(map(_legal_fleet, record.seats)):
        return Finding("shots", "unknown", "The answers cannot be checked without legal fleets.")
    for n, (shot, known, truth) in enumerate(_replay(record), 1):
        if fault := _shot_fault(record, n, shot, known, truth):
            return Finding("shots", "fails", f"Shot {n} {fault}.", n)
    text = "Turns alternated, no square was repeated, and every answer was true."
    return Finding("shots", "holds", text)


def check_ending(record: Record) -> Finding:
    sunk = [0, 0]
    for n, shot in enumerate(record.shots, 1):
        if len(CLASSIC.ships) in sunk:
            return Finding("ending", "fails", f"Shot {n} came after a whole fleet had sunk.", n)
        sunk[shot.seat] += shot.answer.startswith("sunk")
    if fault := _ending_fault(record, fleet_sunk=len(CLASSIC.ships) in sunk):
        return Finding("ending", "fails", fault)
    return Finding("ending", "holds", "The ending and the winner agree with the shots.")


def check_bot(record: Record, bots: Shooters, *, answers_true: bool) -> Finding:
    if not (shoot := bots.get(record.bot or "")):
        text = f"Cannot check the bot: this verifier does not know {record.bot}."
        return Finding("bot", "unknown", text)
    # No bot promises anything about answers that no fleet could have given.
    if not (record.seed and answers_true):
        text = "The bot cannot be replayed without the seed and true answers."
        return Finding("bot", "unknown", text)
    turns = (turn for turn in _replay(record) if record.seats[turn[0].seat].bot)
    for count, (shot, known, _) in enumerate(turns, 1):
        square = SQUARE_NAMES[shoot(known, bot_randomness(record.seed, count))]
        if square != shot.square:
            text = f"Shot {shot.n} went to {shot.square}, but {record.bot} fires at {square}."
            return Finding("bot", "fails", text, shot.n)
    text = f"Each bot shot is what {record.bot} fires, given only its answers and the seed."
    return Finding("bot", "holds", text)


def _legal_fleet(seat: Seat) -> Fleet:
    """The seat's fleet, or no ships if it is missing or illegal."""
    try:
        return parse_fleet(seat.fleet)
    except Refusal:
        return ()


def _replay(record: Record) -> Iterator[tuple[Shot, Observation, Answer]]:
    """Each shot, with what its shooter knew beforehand and the answer that it was owed."""
    fleets = [_legal_fleet(seat) for seat in record.seats]
    known = [Observation(), Observation()]
    for shot in record.shots:
        before = known[shot.seat]
        truth = answer(fleets[1 - shot.seat], before.fired, SQUARE_BY_NAME[shot.square])
        yield shot, before, truth
        known[shot.seat] = before.after(truth)


def _fleet_fault(record: Record, number: int) -> str | None:
    seat = record.seats[number]
    if not (seat.fleet or seat.commitment or seat.bot or record.shots):
        return None
    if not (seat.player or seat.bot):
        return "has no owner"
    if not (seat.fleet and seat.salt):
        return "was not revealed with its salt"
    if not (fleet := _legal_fleet(seat)):
        return "is illegal: a ship is missing, off the board or on top of another"
    if fleet_commitment(record.id, number, fleet, seat.salt) != seat.commitment:
        return "does not hash to its commitment"
    return None


def _seed_fault(record: Record) -> str | None:
    if not record.seed:
        return "The seed was not revealed."
    if seed_commitment(record.id, record.bot, record.seed) != record.seed_commitment:
        return "The seed and the bot's version do not hash to the seed's commitment."
    zero, one = (seat.commitment for seat in record.seats)
    if not (zero and one):
        return None if record.first is None else "There was a coin toss without two commitments."
    if (first := coin_toss(record.seed, zero, one)) != record.first:
        return f"The coin toss made it seat {first}'s turn first, but the record says otherwise."
    return None


def _shot_fault(
    record: Record, n: int, shot: Shot, known: Observation, truth: Answer
) -> str | None:
    if shot.n != n:
        return f"is numbered {shot.n}"
    if record.first is None or shot.seat != (record.first + n - 1) % 2:
        return "was fired out of turn"
    if known.fired >> truth.square & 1:
        return f"repeats {shot.square}"
    owed = f"sunk {truth.sunk.ship} {truth.sunk.position}" if truth.sunk else truth.result
    if shot.answer != owed:
        return f'at {shot.square} was answered "{shot.answer}", but the truth is "{owed}"'
    return None


def _ending_fault(record: Record, *, fleet_sunk: bool) -> str | None:
    ending, winner = record.ending, record.winner
    if fleet_sunk != (ending == "sunk"):
        return f'The ending is "{ending}", but {"a" if fleet_sunk else "no"} whole fleet sank.'
    both_fired = len(record.shots) >= 2
    if ending != "cancelled" and both_fired == (ending == "aborted"):
        return f'A game cannot end as "{ending}" {"after" if both_fired else "before"} both fire.'
    if ending in ("aborted", "cancelled"):
        return None if winner is None else f'A game that ends as "{ending}" cannot have a winner.'
    if winner is None:
        return f'A game that ends as "{ending}" must have a winner.'
    if ending != "resigned" and winner != record.shots[-1].seat:
        return f"The shots make it seat {1 - winner}'s win, but the record says otherwise."
    if ending != "sunk" and record.seats[1 - winner].bot:
        return "A bot never resigns or runs out of time."
    return None
