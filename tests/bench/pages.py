"""One game between two newcomers, with all that their pages ask of the site, and when.

It mirrors the pages' scripts, so a change to what they send belongs here too.
"""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from random import Random

from bots.roster import LEVELS
from games.rules.board import SQUARE_NAMES, SQUARES, squares_in
from games.rules.commitments import new_secret
from games.rules.fleet import fleet_json
from games.rules.observation import Answer, Observation
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC
from tests.bench.contenders import SALT, FairwaterViewer, Release11, seal
from tests.bench.load import Match, Script
from tests.bench.visitor import Visitor

SHOTS, SHOT_SECONDS = 80, 5
# Seconds from the first player's arrival.
INVITES, FRIEND_ARRIVES, JOINS, CONFIRMS = 5, 15, 20, 65
ENDS = CONFIRMS + SHOTS * SHOT_SECONDS
# Not a multiple of a shot's time, or games that begin at even intervals would fire in step, and
# share commits and wake-ups as real ones do not.
GAME_SECONDS = ENDS + 11


def script_of_80_shots(number, first=0):
    """The second to fire wins with the last of them."""
    chance = Random(number)
    fleets, aims = [random_fleet(chance) for _ in range(2)], []
    for seat in (0, 1):
        *hits, last = ships = list(squares_in(hull(fleets[1 - seat])))
        spare, *misses = chance.sample(sorted(set(SQUARES) - {*ships}), SHOTS // 2 - len(hits))
        aims.append(chance.sample(hits + misses, SHOTS // 2 - 1))
        aims[seat].append(spare if seat == first else last)
    return Script(fleets, aims)


@asynccontextmanager
async def connected(viewer):
    await viewer.open()
    try:
        yield viewer
    finally:
        await viewer.close()


def page_socket(server, visitor, path):
    url = f"ws{visitor.url[4:]}/ws/{path}"
    return FairwaterViewer(url, visitor.identity, heartbeat=server.heartbeat)


@asynccontextmanager
async def front_page(server, visitor, skip_files=False):
    await visitor.load("/", skip_files=skip_files)
    async with connected(page_socket(server, visitor, "lobby/")):
        yield


async def play_on_pages(server, number, clock, pace="live"):
    """Returns the number of HTTP requests. `clock.at` waits for a moment of this game."""
    host, friend = visitors = [Visitor(server.web[0].url, 2 * number + k) for k in (0, 1)]
    await clock.at(0)
    async with front_page(server, host, clock.is_catching_up):
        await clock.at(INVITES)
        await host.call("POST", "session/")
        timers = {"placement_seconds": 600, "turn_seconds": 600}
        if pace == "own":
            timers = {"pace": pace}
        game_id = (await host.call("POST", "games/", opponent="friend", **timers))["id"]
    path = f"games/{game_id}/?frames=2"

    async def open_game_page(visitor):
        await visitor.load(f"/g/{game_id}", skip_files=clock.is_catching_up)
        return connected(page_socket(server, visitor, path))

    async with AsyncExitStack() as tabs:
        for visitor in visitors:
            tabs.callback(visitor.hang_up)
        sockets = [await tabs.enter_async_context(await open_game_page(host))]
        if not clock.is_catching_up:
            await host.load_module("qr-code")
        await clock.at(FRIEND_ARRIVES)
        async with await open_game_page(friend):
            await clock.at(JOINS)
            await friend.call("POST", "session/")
            await friend.call("POST", f"games/{game_id}/join/")
        sockets.append(await tabs.enter_async_context(connected(page_socket(server, friend, path))))
        await _place(server, game_id, sockets, script_of_80_shots(number).fleets, clock)
        for visitor in visitors:
            visitor.hang_up()
        first = sockets[0].game["first"]
        match = Match(script_of_80_shots(number, first), first, sockets)
        await (_battle if pace == "live" else _two_sittings)(match, clock)
        await asyncio.gather(*(_show_ending(server, each, game_id) for each in visitors))
        await clock.at(GAME_SECONDS)
    return host.requests + friend.requests


async def play_the_daily(server, number, clock):
    """One newcomer's run of 45 shots or so. The review that it then asks for is left out."""
    visitor, day = Visitor(server.web[0].url, number), f"daily/{datetime.now(UTC).date()}/"
    await clock.at(0)
    async with front_page(server, visitor, clock.is_catching_up):
        await clock.at(INVITES)
    await visitor.load("/daily", skip_files=clock.is_catching_up)
    await visitor.call("GET", day)
    await visitor.call("POST", "session/")
    known, chance = Observation(), Random(number)
    while known.afloat:
        await clock.at(INVITES + (known.fired.bit_count() + 1) * SHOT_SECONDS)
        square = LEVELS["hard"].shoot(known, new_secret(chance))
        run = await visitor.call("POST", f"{day}shots/", square=SQUARE_NAMES[square])
        told = run["shots"][-1]
        sunk = told.get("ship") and CLASSIC.by_position[told["ship"]][told["position"]]
        known = known.after(Answer(square, told["result"], sunk or None))
    await visitor.load_module("result")
    visitor.hang_up()
    await clock.at(GAME_SECONDS)
    return visitor.requests


async def play_on_boardgame(server, number, clock):
    """It has no pages to serve, and takes both fleets as the match is made."""
    await clock.at(INVITES)
    match = await server.match(number, script_of_80_shots(number))
    async with connected(match):
        await _battle(match, clock)
        await clock.at(GAME_SECONDS)
    return 3


async def _place(server, game_id, sockets, fleets, clock):
    for ships in range(1, 6):
        await clock.at(JOINS + 8 * ships)
        for socket, fleet in zip(sockets, fleets, strict=True):
            if clock.is_catching_up:
                continue
            if not server.sealed:
                await socket.send("draft", fleet=fleet_json(fleet[:ships]))
            elif not isinstance(server, Release11):
                await socket.send("draft", fleet={}, commitment=new_secret(Random(ships)))
    await clock.at(CONFIRMS)
    for seat, (socket, fleet) in enumerate(zip(sockets, fleets, strict=True)):
        socket.fleet = fleet
        if server.sealed:
            await socket.send("seal", **seal(game_id, seat, fleet))
        else:
            await socket.send("fleet", fleet=fleet_json(fleet), salt=SALT)
    for socket in sockets:
        await socket.until(lambda socket=socket: socket.game["status"] == "playing")


async def _battle(match, clock):
    for shot in range(1, SHOTS + 1):
        await clock.at(CONFIRMS + shot * SHOT_SECONDS)
        await match.shoot()
    assert match.over


async def _two_sittings(match, clock):
    """Whoever fires second, and wins, fires their whole run first."""
    first, second = match.first, 1 - match.first
    shots = [(seat, square) for seat in (second, first) for square in match.script.aims[seat]]
    for count, (seat, square) in enumerate(shots, 1):
        await clock.at(CONFIRMS + count * SHOT_SECONDS)
        viewer = match.viewers[seat]
        before = viewer.seen_at
        await viewer.send("shot", square=SQUARE_NAMES[square])
        await viewer.until(lambda viewer=viewer, before=before: viewer.seen_at != before)
    await match.viewers[0].until(lambda: match.over)


async def _show_ending(server, visitor, game_id):
    await visitor.load_module("verdict")
    await visitor.call("GET", "keys/")
    if not isinstance(server, Release11):
        await visitor.request("POST", "/api/v1/me/seen/", {"game": game_id})
