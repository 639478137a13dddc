"""The catalogues, and a pseudo-language made from them."""

import re

import polib
from django.conf import settings

from tests.support.programs import ROOT

LOCALE = ROOT / "frontend" / "locale"
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
DOMAINS = ["django", "djangojs"]
PARAMETER = re.compile(r"%\(\w+\)[a-z]")
TAG = re.compile(r"<[^>]+>")

# It passes for Greek, so that the dates and numbers of Django and the browser have no Latin either.
PSEUDO = "el"
_GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωςχυζ")
_KEPT = re.compile(f"({PARAMETER.pattern}|{TAG.pattern})")


def catalogue(language, domain, folder=LOCALE):
    return polib.pofile(str(folder / language / "LC_MESSAGES" / f"{domain}.po"))


def pseudo(message):
    """The message in Greek letters, with its parameters and tags as they were."""
    parts = _KEPT.split(message)
    parts[::2] = [part.lower().translate(_GREEK) for part in parts[::2]]
    return "".join(parts)


def write_pseudo_language(folder):
    target = folder / PSEUDO / "LC_MESSAGES"
    target.mkdir(parents=True)
    for domain in DOMAINS:
        messages = catalogue("de", domain)
        for entry in messages:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: pseudo(entry.msgid), 1: pseudo(entry.msgid_plural)}
            else:
                entry.msgstr = pseudo(entry.msgid)
        messages.save_as_mofile(str(target / f"{domain}.mo"))
