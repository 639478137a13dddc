"""Each script is served with its own translations, so a page loads only the ones that it needs."""

import json
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JSONCatalog


def with_translations(script: str, language: str) -> str:
    """The script, after a statement that hands js/lib/i18n.js the messages quoted in it."""
    catalogue = _catalogue(language)
    messages = {
        key: translated
        for key, translated in catalogue["catalog"].items()
        if _is_quoted(key.rpartition("\x04")[2], script)  # a key may start with its context
    }
    if not messages:
        return script
    entries = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    # No line end follows, so the script keeps its line numbers.
    statement = f"Object.assign(globalThis.translations??={{}},{entries});"
    if any(isinstance(translated, list) for translated in messages.values()):
        statement += f"globalThis.pluralForm=n=>+({catalogue['plural']});"
    return statement + script


def _is_quoted(message: str, script: str) -> bool:
    return any(quote + message.replace(quote, "\\" + quote) + quote in script for quote in "\"'`")


@cache
def _catalogue(language: str) -> Any:
    with translation.override(language):
        return json.loads(JSONCatalog().get(HttpRequest(), packages="frontend").content)
