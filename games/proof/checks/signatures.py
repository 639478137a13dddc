"""The site signed the record, and has signed nothing else that contradicts it."""

import re
from collections.abc import Collection

from games.proof.lines import line, signed_lines
from games.proof.receipt import Receipt
from games.proof.record import Record
from games.proof.report import Finding
from games.proof.signing import is_valid
from games.proof.statements import Conflict, Statement, first_conflict
from games.rules.i18n import gettext as _

Keys = Collection[str] | None  # the site's, if the reader has them


def check_signature(record: Record, keys: Keys, *, any_key: bool) -> list[Finding]:
    if not (signature := record["signature"]):
        if keys is not None:
            return [Finding("signature", "fails", _("The record is not signed."))]
        text = _("The record is not signed, so anybody could have written it.")
        return [] if any_key else [Finding("signature", "unknown", text)]
    if not is_valid(signature, record["id"], signed_lines(record)):
        text = _("The signature is wrong: key %(key)s did not sign the record as it stands.")
        return [Finding("signature", "fails", text % signature)]
    if keys is None:
        text = _(
            "The record is signed by key %(key)s, which was not checked against a site. "
            "Anybody can make a key."
        )
        return [Finding("signature", "partial" if any_key else "unknown", text % signature)]
    if signature["key"] not in keys:
        text = _("The record is signed by key %(key)s, which is not one of the site's keys.")
        return [Finding("signature", "fails", text % signature)]
    text = _("The record is signed by key %(key)s, which is one of the site's keys.")
    return [Finding("signature", "holds", text % signature)]


def check_statements(record: Record, receipt: Receipt, keys: Keys) -> list[Finding]:
    if not (kept := receipt["signed"]):
        return []
    signature = record["signature"]
    # Anybody can make a key and contradict themselves with it, so only the site's keys count.
    counted = [(signature or kept[0])["key"]] if keys is None else keys
    valid = [each for each in kept if is_valid(each, record["id"], each["lines"])]
    evidence = list(valid)
    if signature and is_valid(signature, record["id"], lines := signed_lines(record)):
        evidence.append(Statement(**signature, lines=lines))
    if conflict := first_conflict([each for each in evidence if each["key"] in counted]):
        return [Finding("statements", "fails", _describe(conflict), shot_in(conflict.subject))]
    if len(valid) < len(kept):
        text = _("A signature in the receipt is wrong, so that part is only its holder's word.")
        return [Finding("statements", "doubtful", text)]
    if other := next((each for each in kept if each["key"] not in counted), None):
        text = _(
            "Part of the receipt is signed by key %(key)s, which is not known to be the site's, "
            "so that part is only its holder's word."
        )
        return [Finding("statements", "partial", text % other)]
    text = _("The signed statements in the receipt have no conflict.")
    return [Finding("statements", "holds", text)]


def shot_in(subject: str) -> int | None:
    found = re.fullmatch("(?:shot|aim|time) ([0-9]{1,3})", subject)
    return int(found[1]) if found else None


def _describe(conflict: Conflict) -> str:
    subject, (one, other), (key, other_key) = conflict
    if key == other_key:
        who = _("Key %(key)s signed two statements that conflict.")
    else:
        who = _("Keys %(key)s and %(other_key)s signed two statements that conflict.")
    if other is None:
        what = _('One says "%(line)s", and the other ends the game without it.')
    else:
        what = _('One says "%(line)s", and the other says "%(other_line)s".')
    lines = {"line": line(subject, one), "other_line": line(subject, other)}
    return " ".join([who % {"key": key, "other_key": other_key}, what % lines])
