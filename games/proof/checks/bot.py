"""The bot fired where its version must, which it works out with no live fleet in reach."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Protocol

from games.proof.checks.memory import check_luck, check_memory, committed_memory
from games.proof.receipt import Receipt
from games.proof.record import Aim, Record, bot_of
from games.proof.replay import battles
from games.proof.report import Finding
from games.rules.board import SQUARE_NAMES
from games.rules.commitments import bot_randomness
from games.rules.i18n import gettext as _
from games.rules.memory import Memory, fleets_in
from games.rules.observation import Observation


class Shooter(Protocol):
    @property
    def shoot(self) -> Callable[[Observation, str], int]: ...
    @property
    def remembers(self) -> bool: ...


Shooters = Mapping[str, Shooter]


def check_bot(
    record: Record, bots: Shooters, receipt: Receipt | None, *, shots_hold: bool
) -> list[Finding]:
    """`receipt` is None if the record contradicts it."""
    version, number = bot_of(record), 0 if record["seats"][0]["bot"] else 1
    if not (bot := bots.get(version or "")):
        text = _("Cannot check the bot: this verifier does not know %(bot)s.")
        return [Finding("bot", "unknown", text % {"bot": version})]
    if not bot.remembers and record["seats"][number]["memory"] is None:
        return [_replay(record, bot, None, shots_hold=shots_hold)]
    memory = committed_memory(record, number) if bot.remembers else None
    if memory is None:
        return [check_memory(None)]
    findings = [check_memory(memory), _replay(record, bot, memory, shots_hold=shots_hold)]
    if any(aim and aim["seat"] == number for aim in (*record["shots"], record["unanswered"])):
        findings.append(check_luck(record, receipt, 1 - number))
    return findings


def _replay(record: Record, bot: Shooter, memory: Memory | None, *, shots_hold: bool) -> Finding:
    seed, named = record["seed"], {"bot": bot_of(record)}
    if not (seed and shots_hold):
        text = _("The bot cannot be replayed without the seed and shots that keep to the rules.")
        return Finding("bot", "unknown", text)
    for count, (aim, known) in enumerate(_turns(record), 1):
        commitment = None if memory is None else record["seats"][1 - aim["seat"]]["commitment"]
        randomness = bot_randomness(seed, count, commitment)
        owed = SQUARE_NAMES[bot.shoot(replace(known, memory=fleets_in(memory)), randomness)]
        if owed != aim["square"]:
            text = _("Shot %(n)s went to %(square)s, but %(bot)s fires at %(owed)s.")
            return Finding("bot", "fails", text % {**aim, **named, "owed": owed}, aim["n"])
    if memory is None:
        text = _("Each bot shot is what %(bot)s fires, given only its answers and the seed.")
    else:
        text = _("Each bot shot is what %(bot)s fires, given only its answers, memory and luck.")
    return Finding("bot", "holds", text % named)


def _turns(record: Record) -> Iterator[tuple[Aim, Observation]]:
    """Each of the bot's shots, with what it knew beforehand."""
    for aim, battle in zip([*record["shots"], record["unanswered"]], battles(record), strict=True):
        if aim and record["seats"][aim["seat"]]["bot"]:
            yield aim, battle.known_to(aim["seat"])
