"""What a chat shows of a game's link. It says nothing that the game's page does not."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from frontend.templatetags.names import ruleset_name, ruleset_summary
from games.levels import level_of
from games.players.names import shown_name
from games.rules.game import Game, Person, Rules, Seat

MINUTE, HOUR, DAY = 60, 3600, 86_400
BOT_NAMES = {
    "easy": gettext_lazy("Easy bot"),
    "medium": gettext_lazy("Medium bot"),
    "hard": gettext_lazy("Hard bot"),
    "expert": gettext_lazy("Expert bot"),
}


class Preview(NamedTuple):
    title: str
    description: str
    picture: str | None = None  # a path, in place of the site's own picture


def preview_of(game: Game) -> Preview:
    rules = f"{ruleset_name(game.rules.ruleset)} · {ruleset_summary(game.rules.ruleset)}"
    if game.status == "waiting":
        return Preview(_invitation(game), f"{rules} {_clock(game.rules)}")
    if not (game.seats[1].player or game.seats[1].bot):
        return Preview(_("Invitation closed"), rules)
    names = [_seat_name(seat) for seat in game.seats]
    title = _("%(first)s against %(second)s") % {"first": names[0], "second": names[1]}
    if game.status != "finished":
        return Preview(title, rules)
    if (winner := game.winner) is not None:
        title = _("%(winner)s beat %(loser)s") % {
            "winner": names[winner],
            "loser": names[1 - winner],
        }
    return Preview(title, f"{_ending(game, names)} {rules}", reverse("picture", args=[game.id]))


def _name(person: Person) -> str:
    name = shown_name(person.name)
    return _("%(name)s (program)") % {"name": name} if person.program else name


def _seat_name(seat: Seat) -> str:
    return _name(seat.player) if seat.player else str(BOT_NAMES[level_of(seat.bot or "")])


def _invitation(game: Game) -> str:
    name = _seat_name(game.seats[0])
    if game.invited:
        names = {"challenger": name, "invited": _name(game.invited)}
        return _("%(challenger)s challenges %(invited)s") % names
    return _("%(name)s invites you to play Battleship") % {"name": name}


def _ending(game: Game, names: list[str]) -> str:
    if game.winner is None:
        return _("Nobody won.")
    if game.ending == "sunk":
        count = len(game.battle.fired_by(game.winner))
        return ngettext(
            "%(name)s sank the whole fleet in %(count)s shot.",
            "%(name)s sank the whole fleet in %(count)s shots.",
            count,
        ) % {"name": names[game.winner], "count": count}
    loser = {"name": names[1 - game.winner]}
    if game.ending == "timeout":
        return _("%(name)s ran out of time.") % loser
    if game.ending == "resigned" and game.end_reason == "resigned":
        return _("%(name)s resigned.") % loser
    return _("The game was won by forfeit.")


def _clock(rules: Rules) -> str:
    if rules.turn_seconds is None:
        return _("No turn clock.")
    time = {"time": _duration(rules.turn_seconds)}
    if rules.pace == "own":
        return _("Each plays at their own pace, within %(time)s.") % time
    return _("Time a turn: %(time)s.") % time


def _duration(seconds: int) -> str:
    """The twin of `duration` in js/lib/times.js."""
    unit = next(unit for unit in (DAY, HOUR, MINUTE, 1) if seconds % unit == 0)
    count = seconds // unit
    return {
        DAY: ngettext("%(count)s day", "%(count)s days", count),
        HOUR: ngettext("%(count)s hour", "%(count)s hours", count),
        MINUTE: ngettext("%(count)s minute", "%(count)s minutes", count),
        1: ngettext("%(count)s second", "%(count)s seconds", count),
    }[unit] % {"count": count}
