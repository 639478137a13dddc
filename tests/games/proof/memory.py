"""Games against a bot that remembers. Each comes with the findings that must not hold."""

from dataclasses import replace

from games.rules import moves
from games.rules.commitments import memory_seed, seed_commitment
from games.rules.memory import Remembered
from tests.games.proof.forgeries import edited, fails, relabelled, short_game
from tests.games.proof.stories import caught, doubtful, partial
from tests.games.proof.table import NOW, SITE, Table

UNPROVED = "luck", "partial", None


def expert(fleets=3, **options):
    return Table("expert/2", seed=fleets, **options)


def with_memory(game, memory):
    """As if it had been created with that."""
    seed = memory_seed(game.id, memory, game.seats[1].salt)
    commitment = seed_commitment(game.id, "expert/2", seed)
    return replace(game.with_seat(1, memory=memory), seed=seed, seed_commitment=commitment)


def stories():
    yield "a bot that remembers", expert(signer=SITE).start().play(12).resign(), [], [SITE.key]
    yield "a bot with nothing to remember", expert(0).start().play(6).resign(), []
    yield "a memory, and no shot", expert().resign(), []
    table = expert(20, ruleset="russian").start(sealed=[0]).play(12).resign().reveal(0)
    yield "a full memory against a sealed Russian fleet", table, []
    table = expert(you=None).start().play(6).resign()
    yield "a spectator of a bot that remembers", table, [UNPROVED, partial()]

    table = expert()
    table.draft(table.random_fleet()).run_out().play(6).resign()
    yield "a salt made from the seed", table, [UNPROVED, partial()]

    table = expert()
    with table.away():
        table.start()
    yield "a salt that the device did not make", table.play(6).resign(), [UNPROVED, partial()]

    table = expert()
    fleet, salt = table.random_fleet(), "a1" * 32
    table.draft(fleet).game = with_memory(table.game, (Remembered("past00000000", fleet),))
    table.note("sendingFleet", table.view["seats"][0]["draft"], salt)
    table.become(moves.confirm(table.game, 0, fleet, salt, NOW, table.chance))
    yield "a memory made from the draft", table.play(6).resign(), [UNPROVED, *caught()]

    table = expert(signer=SITE)
    table.note("saw", edited(table.view, {"seats.1.memory.0.fleet.carrier": "A1H"}))
    table.start().play(6).resign()
    yield "another memory shown", table, [UNPROVED, doubtful()], [SITE.key]


def records():
    record = short_game("expert/2")
    table, changed = expert().start().play(6).resign(), [fails("memory")]
    first, second, _ = table.view["seats"][1]["memory"]
    for name, changes in {
        "a remembered fleet changed": {"seats.1.memory.0.fleet": second["fleet"]},
        "a remembered game changed": {"seats.1.memory.0.game": None},
        "a remembered fleet with an extra ship": {"seats.1.memory.0.fleet.boat_1": "A1H"},
        "a remembered fleet left out": {"seats.1.memory": [first, second]},
        "a memory left out": {"seats.1.memory": None},
    }.items():
        yield name, edited(table.view, changes), changed
    too_long = edited(table.view, {"seats.1.memory": [first] * 21})
    yield "a memory of 21 fleets", too_long, [("record", "unreadable", None)]
    yield "a memory for a bot that has none", relabelled(record, "expert/1"), changed

    table = expert().start().play(7)
    table.land(table.other_choice(hitting=True)).play(4).resign()
    yield "expert/2 peeks", table.view, [fails("bot", 8), UNPROVED]
