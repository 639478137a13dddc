"""The headings under which finished games are listed. Stored rows depend on their form.

A heading is `PLAYERS/WINNER/LEVEL/ENDING`, with any part left empty. PLAYERS is an id, or `ID+ID`
for two who met, or `-ID` for a loser, or `-ID+ID` for a loser and their opponent, who may have lost
as well.
"""

from games.levels import level_of
from games.rules.game import BOT_SEAT, Game

PARTIES = ("people", "mixed", "programs", "bot")


def heading(
    *,
    player: str = "",
    versus: str = "",
    winner: str = "",
    loser: str = "",
    bot: str = "",
    ending: str = "",
) -> str | None:
    """Filters that ask for the same games share a heading. None if no game could match."""
    people = sorted({player, versus, winner, loser} - {""})
    if len(people) > 2 or (winner and winner == loser) or (player and player == versus):
        return None
    if loser and not winner:
        players = [f"-{loser}", *(each for each in people if each != loser)]
    else:
        players = [each for each in people if each != winner]
    return "/".join(("+".join(players), winner, bot, ending))


def headings_of(game: Game) -> set[str]:
    """Each filter is either left out or set to something that is true of this game."""
    ids = [seat.player.id if seat.player else "" for seat in game.seats]
    people = [{}, {"player": ids[0]}, {"player": ids[1]}, {"player": ids[0], "versus": ids[1]}]
    _, winner, losers = game.outcome
    if winner is not None:
        people += [{"winner": ids[winner]}, {"winner": ids[winner], "player": ids[1 - winner]}]
    for seat in losers:
        people += [{"loser": ids[seat]}, {"loser": ids[seat], "player": ids[1 - seat]}]
    return {
        found
        for who in people
        for bot in {"", level_of(game.seats[BOT_SEAT].bot or "")}
        for ending in ("", game.ending or "")
        if (found := heading(**who, bot=bot, ending=ending))
    }


def kind(parties: str, ruleset: str, rated: bool | None, listed: bool) -> str:
    return f"{parties}/{ruleset}/{rated}/{listed}"


def kind_of(game: Game) -> str:
    return kind(_parties_of(game), game.rules.ruleset.name, game.rated, game.listed)


def _parties_of(game: Game) -> str:
    """One of `PARTIES`, or nothing if a seat was never taken."""
    if game.seats[BOT_SEAT].bot:
        return "bot"
    players = [seat.player for seat in game.seats if seat.player]
    return PARTIES[sum(each.program for each in players)] if len(players) == 2 else ""
