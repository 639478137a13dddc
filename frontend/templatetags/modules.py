"""`{% module "fairwater/js/x.js" %}` loads a translated ES module, with no waterfall."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

register = template.Library()

_STATIC = Path(__file__).parent.parent / "static"
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


def _imports(entry: str) -> tuple[str, ...]:
    """Every module that must arrive before `entry` can run."""
    found = [entry]
    for path in found:  # grows as it is read
        for relative in _IMPORT.findall((_STATIC / path).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            if imported not in found:
                found.append(imported)
    return tuple(found[1:])


@cache
def _tags(entry: str, language: str | None) -> str:
    folder = "" if language in (None, "en") else f"{language}/"
    addresses = [(static(folder + path),) for path in _imports(entry)]
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', addresses)
    script = static(folder + entry)
    return format_html('<script type="module" src="{}"></script>{}', script, preloads)


@register.simple_tag
def module(entry: str) -> str:
    if settings.DEBUG:
        _tags.cache_clear()
    return _tags(entry, get_language())
