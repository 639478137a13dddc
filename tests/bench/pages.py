"""One game between two newcomers, with all that their pages ask of the site, and when.

It mirrors the pages' scripts, so a change to what they send belongs here too.
"""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from games.rules.board import SQUARES, squares_in
from games.rules.fleet import fleet_json
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from tests.bench.contenders import SALT, FairwaterViewer, Release1, seal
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
    if isinstance(server, Release1):
        await visitor.call("GET", "games/?status=open&limit=20")
        yield
    else:
        async with connected(page_socket(server, visitor, "lobby/")):
            yield


async def play_on_pages(server, number, clock):
    """Returns the number of HTTP requests. `clock.at` waits for a moment of this game."""
    signs = not isinstance(server, Release1)
    host, friend = visitors = [Visitor(server.web[0].url, 2 * number + k) for k in (0, 1)]
    await clock.at(0)
    async with front_page(server, host, clock.is_catching_up):
        await clock.at(INVITES)
        await host.call("POST", "session/")
        timers = {"placement_seconds": 600, "turn_seconds": 600}
        game_id = (await host.call("POST", "games/", opponent="friend", **timers))["id"]
    path = f"games/{game_id}/{'?frames=2' if signs else ''}"

    async def open_game_page(visitor):
        await visitor.load(f"/g/{game_id}", skip_files=clock.is_catching_up)
        return connected(page_socket(server, visitor, path))

    async with AsyncExitStack() as tabs:
        for visitor in visitors:
            tabs.callback(visitor.hang_up)
        sockets = [await tabs.enter_async_context(await open_game_page(host))]
        if not clock.is_catching_up:
            await (
                host.load_module("qr-code")
                if signs
                else host.request("GET", f"/g/{game_id}/qr.svg")
            )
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
        await _battle(Match(script_of_80_shots(number, first), first, sockets), clock)
        await asyncio.gather(*(_show_ending(visitor, game_id, signs) for visitor in visitors))
        await clock.at(GAME_SECONDS)
    return host.requests + friend.requests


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
        if not (server.sealed or clock.is_catching_up):
            for socket, fleet in zip(sockets, fleets, strict=True):
                await socket.send("draft", fleet=fleet_json(fleet[:ships]))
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


async def _show_ending(visitor, game_id, signs):
    await visitor.load_module("verdict")
    if signs:
        await visitor.call("GET", "keys/")
    else:  # release 1.0 looked for a review without being asked
        await visitor.load_module("panel")
        await visitor.call("GET", f"games/{game_id}/review/")
