"""The bot fired where its version must, which it works out with no fleet in reach."""

from collections.abc import Callable, Iterator, Mapping

from games.proof.record import Aim, Record, bot_of
from games.proof.replay import battles
from games.proof.report import Finding
from games.rules.board import SQUARE_NAMES
from games.rules.commitments import bot_randomness
from games.rules.i18n import gettext as _
from games.rules.observation import Observation

Shooters = Mapping[str, Callable[[Observation, str], int]]


def check_bot(record: Record, bots: Shooters, *, shots_hold: bool) -> Finding:
    bot, seed = bot_of(record), record["seed"]
    if not (shoot := bots.get(bot or "")):
        text = _("Cannot check the bot: this verifier does not know %(bot)s.")
        return Finding("bot", "unknown", text % {"bot": bot})
    if not (seed and shots_hold):
        text = _("The bot cannot be replayed without the seed and shots that keep to the rules.")
        return Finding("bot", "unknown", text)
    for count, (aim, known) in enumerate(_turns(record), 1):
        owed = SQUARE_NAMES[shoot(known, bot_randomness(seed, count))]
        if owed != aim["square"]:
            text = _("Shot %(n)s went to %(square)s, but %(bot)s fires at %(owed)s.")
            return Finding("bot", "fails", text % {**aim, "bot": bot, "owed": owed}, aim["n"])
    text = _("Each bot shot is what %(bot)s fires, given only its answers and the seed.")
    return Finding("bot", "holds", text % {"bot": bot})


def _turns(record: Record) -> Iterator[tuple[Aim, Observation]]:
    """Each of the bot's shots, with what it knew beforehand."""
    for aim, battle in zip([*record["shots"], record["unanswered"]], battles(record), strict=True):
        if aim and record["seats"][aim["seat"]]["bot"]:
            yield aim, battle.known_to(aim["seat"])
