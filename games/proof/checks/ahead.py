"""The shots that a game at the players' own pace left ahead were legal, and answered truly."""

from collections.abc import Iterator

from games.proof.lines import answer_of, has_own_pace
from games.proof.record import Record
from games.proof.replay import legal_fleet, spelt
from games.proof.report import seat_name
from games.rules.battle import Battle
from games.rules.board import SQUARE_BY_NAME
from games.rules.events import Shot
from games.rules.i18n import gettext as _


def faults_ahead(record: Record, last: Battle, seat: int) -> Iterator[str]:
    """`last` is the battle after the record's `shots`."""
    has_begun = has_own_pace(record) and last.first is not None
    may_wait = has_begun and (last.outcome or last.shooter != seat)
    battle, fleet = last, legal_fleet(record, 1 - seat)
    for shot in record["seats"][seat]["ahead"]:
        about = {"name": seat_name(seat), "square": shot["square"], "told": answer_of(shot)}
        square = SQUARE_BY_NAME[shot["square"]]
        if not (may_wait and fleet):
            yield _("The shot ahead by %(name)s at %(square)s had no turn to wait for.") % about
        if square in battle.fired_by(seat) or battle.tally(seat, "sunk") >= len(fleet):
            text = _(
                "The shot ahead by %(name)s at %(square)s repeats a square, "
                "or comes after the last ship sank."
            )
            yield text % about
        owed = battle.true_answer(fleet, seat, square)
        if spelt(owed) != about["told"]:
            text = _(
                'The shot ahead by %(name)s at %(square)s was answered "%(told)s", '
                'but the truth is "%(owed)s".'
            )
            yield text % {**about, "owed": spelt(owed)}
        battle = battle.after(Shot(0, seat, owed))
