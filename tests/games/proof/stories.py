"""Games as one device lived them. Each comes with the findings that must not hold."""

from dataclasses import replace

from games.rules import moves
from games.rules.commitments import coin_toss, fleet_commitment, new_secret, seed_commitment
from games.rules.events import EVENT_BYTES
from games.rules.fleet import fleet_json
from games.rules.game import Rules
from games.rules.random_fleet import random_fleet
from tests.games.proof.forgeries import edited
from tests.games.proof.table import BEN, Table


def partial(shot=None):
    return "receipt", "partial", shot


def doubtful(shot=None):
    return "receipt", "doubtful", shot


def caught(shot=None):
    return [("receipt", "fails", shot)]


def honest_endings():
    for seed, bot in enumerate(("easy/1", "medium/1", "hard/1", None, "expert/1")):
        table = Table(bot, seed=seed).start(seed % 2).play()
        yield f"a fleet sunk against {bot or 'a friend'}", table, []
    yield "a resignation", Table().start().play(6).resign(), []
    yield "the friend's side", Table(None, you=1).start().play(6).resign(0), []
    yield "the opponent out of time", Table(None).start().play(5).run_out(), []
    yield "out of time", Table().start().play(6).run_out(), [partial()]
    yield "an invitation that expired", Table(None).run_out(), []
    yield "an invitation withdrawn", Table(None).resign(), []
    yield "aborted with one fleet", Table(None).join().confirm(1).resign(), []
    yield "aborted before placing", Table().resign(), []
    yield "aborted after one shot", Table().start().play(1).resign(), []
    yield "cancelled by the host", Table().start().play(5).cancel(), []


def honest_mishaps():
    table = Table().start(first=1)
    table.diary.pop()
    yield "the bot's shot arrives with the toss", table.play(5).resign(), []

    table = Table().start().play(2)
    table.send_shot(table.game.battle.event(1).answer.square)
    table.send_shot(table.choice())
    yield "a shot refused, and one sent twice", table.play(4).resign(), []

    table = Table().start().play(4)
    table.diary += [entry for entry in table.diary if entry[0] == "saw"]
    yield "old views arriving late", table.resign(), []

    table = Table(None).start().play(4)
    for name in ("Benjamin", None):
        table.become(with_seat(table.game, 1, player=BEN._replace(name=name)))
    yield "an opponent renamed, then deleted", table.resign(1), []

    table = Table(None).join().confirm(0)
    table.you = 1
    table.become(table.game).confirm(1, first=1).play(1).cancel()
    yield "both seats in one browser", table, []

    table = Table().start().play(4).resign()
    yield "a rematch agreed", table.become(moves.offer_rematch(table.game, 0, "next00000000")), []


def honest_gaps():
    yield "a spectator", Table(you=None).start().play(4).resign(), [partial()]

    table = Table(None, you=None, present=False)
    with table.away():
        table.start().play(4)
    yield "a spectator who came late", table.resign(), [partial()] * 3

    table = Table().start().play(2)
    with table.away():
        table.play(4)
    yield "shots from another device", table.play(2).resign(), [partial(3)]

    table = Table().start().play(2)
    table.send_shot(table.other_choice(hitting=True))
    yield "a shot lost, and another square chosen", table.play(4).resign(), [partial(3)]

    table = Table()
    table.note("sendingFleet", fleet_json(random_fleet(table.chance)), new_secret(table.chance))
    yield "a confirmation lost, and another made", table.start().play(4).resign(), [partial()]

    table = Table(present=False)
    with table.away():
        table.start().play(2)
    yield "a game begun on another device", table.play(2).resign(), [partial()] * 3 + [partial(1)]

    table = Table()
    table.draft(random_fleet(table.chance)[:2]).run_out()
    yield "the timer completes a draft", table.play(4).resign(), [partial()]
    yield "the timer places every ship", Table().run_out().play(4).resign(), [partial()]

    table = Table()
    fleet = random_fleet(table.chance)
    table.draft(fleet).note("sendingFleet", fleet_json(fleet), new_secret(table.chance))
    yield "a confirmation loses to the timer", table.run_out().play(4).resign(), [partial()]


def doubts():
    """A host can do each of these, and so can bad luck with a second device or a clock."""
    table = Table().start().play(2)
    table.send_shot(table.choice())
    table.land(table.other_choice(hitting=False))
    yield "a true miss at a square never chosen", table.play(3).resign(), [doubtful(3)]

    table = Table()
    table.draft(random_fleet(table.chance))
    with table.away():
        table.start()
    yield "ships not where they were put", table.play(4).resign(), [doubtful()]

    table = Table().start().play(4)
    with table.away():
        table.resign()
    yield "a resignation never sent", table, [doubtful()]

    table = Table().start().play(4)
    table.send_shot(table.choice())
    yield "a shot ignored until time ran out", table.run_out(), [doubtful(5)]


def with_seat(game, number, **changes):
    seats = list(game.seats)
    seats[number] = replace(seats[number], **changes)
    return replace(game, seats=tuple(seats))


def with_new_fleet(table, number):
    """The game with another fleet in this seat, and a commitment and toss to fit."""
    game, salt = table.game, table.game.seats[number].salt
    while True:
        fleet = random_fleet(table.chance)
        commitment = fleet_commitment(game.id, number, fleet, salt)
        forged = with_seat(game, number, fleet=fleet, commitment=commitment)
        if coin_toss(game.seed, *(seat.commitment for seat in forged.seats)) == game.first:
            return forged


def with_terms(game, bot, seed):
    forged = with_seat(game, 1, bot=bot, player=None if bot else BEN)
    return replace(forged, seed=seed, seed_commitment=seed_commitment(game.id, bot, seed))


def lies():
    """Each record is flawless by itself. Only the receipt knows better."""
    table = Table().start().play(2)
    table.become(with_new_fleet(table, 1))
    yield "fleet and commitment swapped mid-game", table.play(4).resign(), caught()

    table = Table()
    with table.away():
        table.start()
        table.diary.append(
            ["sendingFleet", *(table.view["seats"][0][k] for k in ("fleet", "salt"))]
        )
        table.game = with_new_fleet(table, 0)
    yield "other ships under the device's salt", table.play(4).resign(), caught()

    for name, forge in {
        "a seed chosen late": lambda game: with_terms(game, "hard/1", "0" * 64),
        "a level changed with its commitment": lambda game: with_terms(game, "easy/1", game.seed),
        "rules changed": lambda game: replace(game, rules=Rules(90, 5)),
    }.items():
        table = Table()
        yield name, table.become(forge(table.game)).start().play(4).resign(), caught()

    table = Table().start().play(4)
    table.game = with_terms(table.game, None, table.game.seed)
    yield "a bot turned into a person with its commitment", table.resign(), caught()

    table = Table().start().play(4)
    table.become(replace(table.game, events=table.game.events[: 2 * EVENT_BYTES]))
    yield "shots taken back", table.resign(), caught(3)

    table = Table(None).start().play(4)
    table.resign(1).become(replace(table.game, winner=1, ended_by=0))
    yield "a result changed afterwards", table, caught()

    for name, changes, shot in (
        ("a false answer, put right later", {"shots.0.result": "sunk"}, 1),
        ("a lie told under another id", {"id": "another00000", "shots.0.result": "sunk"}, None),
        ("a commitment held back", {"seats.1.commitment": None}, None),
        ("escape codes in a view", {"seed_commitment": "\x1b[2J\u202e\U0001f6a2"}, None),
    ):
        table = Table().start().play(1)
        table.note("saw", edited(table.view, changes))
        yield name, table.play(3).resign(), caught(shot)

    table = Table(seed=1).start().play(2)
    table.game = Table(seed=2).start().play(2).resign().game
    yield "another game's record", table, caught()


def stories():
    for kind in (honest_endings, honest_mishaps, honest_gaps, doubts, lies):
        yield from kind()
