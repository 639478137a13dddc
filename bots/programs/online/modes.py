"""The ways to come by games: a link, a tournament, the site's opponents, or challenges."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing

from bots.programs.online.player import GAMES_AT_ONCE, Player
from bots.programs.online.seat import LIVE_ONLY, Unplayable
from bots.programs.online.site import SiteError, Socket
from bots.programs.online.storage import checked_id
from games.proof.lines import has_own_pace
from games.rules.view import Json


async def play_game(player: Player, game_id: str) -> None:
    game = await player.site.get(f"games/{game_id}/")
    try:
        if has_own_pace(game) or game.get("end_reason") == "moved":
            raise Unplayable(LIVE_ONLY)
        await player.join(game_id)
    except Unplayable as reason:
        player.progress.skip(game_id, str(reason))
    else:
        await player.play(game_id)


async def play_opponent(player: Player, opponent: str, ruleset: str, games: int) -> None:
    """Games that an earlier run left unfinished come first, and count."""
    unfinished = [
        view["id"]
        for view in player.folder.interrupted()
        if (_opponent_in(view), view["rules"]["ruleset"]) == (opponent, ruleset)
    ]
    player.progress.expected = max(games, len(unfinished))
    remaining = iter(range(player.progress.expected))

    async def play_in_turn() -> None:
        for _ in remaining:
            if unfinished:
                await player.play(unfinished.pop())
            else:
                made = await player.site.post("games/", opponent=opponent, ruleset=ruleset)
                await player.play(made["id"])

    async with asyncio.TaskGroup() as tasks:
        # A player can seek only one quick match, and a friend wants only one link.
        for _ in range(1 if opponent in ("anyone", "friend") else GAMES_AT_ONCE):
            tasks.create_task(play_in_turn())


async def accept_challenges(player: Player, games: int | None) -> None:
    """For ever, unless told how many."""
    player.progress.expected = games
    player.progress.say(f"Waiting for challenges at {player.site.url}/players/{player.id}")

    def is_challenge(game: Json) -> bool:
        return bool(game["invite"] and game["invite"]["id"] == player.id)

    async with asyncio.TaskGroup() as tasks:
        starter = _Starter(player, tasks, is_challenge, games)
        async with aclosing(Socket(player.site, "me/").frames()) as frames:
            async for frame in frames:
                starter.hear(frame)
                if starter.is_full:
                    break


async def play_tournament(player: Player, tournament_id: str) -> None:
    site, progress, join = player.site, player.progress, f"tournaments/{tournament_id}/join/"
    if has_own_pace(await site.get(f"tournaments/{tournament_id}/")):
        raise SiteError(f"Cannot enter {site.url}/t/{tournament_id}: {LIVE_ONLY}.")
    tournament = await site.post(join)
    progress.say(f"Entered {tournament['name']} at {site.url}/t/{tournament_id}")
    async with asyncio.TaskGroup() as tasks:
        starter = _Starter(player, tasks, lambda game: game["tournament"] == tournament_id)
        feed = Socket(site, f"tournaments/{tournament_id}/?rows=1")
        async with aclosing(feed.frames()) as frames:
            async for frame in frames:
                starter.hear(frame)
                if frame.get("type") != "tournament":
                    continue
                tournament = frame["tournament"]
                own = _own_row(tournament, player.id)
                if not own or own["state"] in ("left", "removed"):
                    break
                if tournament["status"] == "finished":
                    break
                if tournament["status"] == "waiting":
                    progress.say_once("Waiting for the organiser to start it.")
                elif per_pair := tournament["games_per_pair"]:
                    rivals = tournament.get("entrant_count", len(tournament["standings"])) - 1
                    progress.expected = per_pair * rivals
                if own["state"] == "away":
                    progress.say("It was sat out for missing games, and is joining again.")
                    await _join_unless_over(player, join)
    if player.id in tournament.get("removed", ()) or (own and own["state"] == "removed"):
        raise SiteError("The organiser has removed this program from the tournament.")
    if own and tournament["status"] == "finished":
        progress.standings(tournament, own)
    else:
        progress.say("This program has left the tournament.")


class _Starter:
    """Starts each wanted game once: those that were interrupted, then those in the feed."""

    def __init__(
        self,
        player: Player,
        tasks: asyncio.TaskGroup,
        wanted: Callable[[Json], bool],
        most: int | None = None,
    ) -> None:
        self._player, self._tasks, self._wanted, self._most = player, tasks, wanted, most
        self._started: set[str] = set()
        self._declined: set[str] = set()
        for view in player.folder.interrupted():
            self._start(view)

    @property
    def is_full(self) -> bool:
        return len(self._started) == self._most

    def hear(self, frame: Json) -> None:
        if frame.get("type") == "games":
            for game in frame["games"]:
                if self._player.folder.record_path(game["id"]).exists():
                    self._tasks.create_task(self._player.call_off_if_revived(game["id"]))
                elif has_own_pace(game):
                    self._decline(game)
                elif game["id"] not in self._player.progress.earlier:
                    self._start(game)

    def _decline(self, game: Json) -> None:
        if game["you"] is None and self._wanted(game) and game["id"] not in self._declined:
            self._declined.add(checked_id(game["id"]))
            self._tasks.create_task(self._player.decline(game["id"]))

    def _start(self, game: Json) -> None:
        if game["id"] not in self._started and self._wanted(game) and not self.is_full:
            self._started.add(checked_id(game["id"]))
            self._tasks.create_task(self._player.play(game["id"], accept=game["you"] is None))


async def _join_unless_over(player: Player, path: str) -> None:
    try:
        await player.site.post(path)
    except SiteError as error:
        if error.code != "wrong_status":
            raise


def _own_row(tournament: Json, player_id: str) -> Json | None:
    rows = (row for row in tournament["standings"] if row["player"])
    return next((row for row in rows if row["player"]["id"] == player_id), None)


def _opponent_in(view: Json) -> str | None:
    """The `--opponent` that would have made this game."""
    if view["tournament"] or view["invite"]:
        return None
    if bot := view["seats"][1]["bot"]:
        return str(bot).partition("/")[0]
    return "anyone" if view["public"] else "friend"
