"""What a push says, in the active language. js/service-worker.js shows it."""

from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.players.names import shown_name
from games.rules.game import Game
from games.rules.view import Json

MAX_LINES = 3


class Item(NamedTuple):
    game: Game
    seat: int
    topic: str


def notification(items: list[Item]) -> Json:
    if len(items) == 1:
        (title, body), path = _sentences(items[0]), f"/g/{items[0].game.id}"
    else:
        tournament, *others = {item.game.tournament for item in items}
        path = f"/t/{tournament}" if tournament and not others else "/"
        lines = [" · ".join(filter(None, _sentences(item))) for item in items[:MAX_LINES]]
        title, body = _summary(items), "\n".join(lines)
    return {"title": title, "body": body, "path": path, "lang": get_language()}


def _summary(items: list[Item]) -> str:
    count = len(items)
    if any(item.game.status == "finished" for item in items):
        title = ngettext("News of %(count)s game", "News of %(count)s games", count)
    else:
        title = ngettext("%(count)s game needs you", "%(count)s games need you", count)
    return title % {"count": count}


def _sentences(item: Item) -> tuple[str, str]:
    """The title, and the line under it."""
    game, seat, topic = item
    rival = game.seats[1 - seat].player or game.invited
    named = {"name": shown_name(rival.name)} if rival else None
    if named and topic == "challenge":
        return _("%(name)s challenges you") % named, ""
    if named and topic == "rematch":
        return _("%(name)s wants a rematch") % named, _result(game, seat)
    if named and game.end_reason == "declined":
        return _("%(name)s declined your challenge") % named, ""
    if game.end_reason == "expired":
        return _("Nobody took the other seat"), ""
    titles = {
        "place": _("Place your fleet"),
        "battle": _("The battle has begun"),
        "turn": _("Your turn"),
        "overdue": _("Your time is up, but you can still move"),
        "deadline": _("Your time is running out"),
        "reveal": _("Reveal your fleet"),
    }
    title = _result(game, seat) if topic == "result" else titles[topic]
    return title, _("Against %(name)s") % named if named else _("Tournament")


def _result(game: Game, seat: int) -> str:
    if game.outcome.winner == seat:
        return _("You won")
    return _("You lost") if seat in game.outcome.losers else _("No result")
