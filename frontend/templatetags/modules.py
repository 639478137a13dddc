"""`{% module "fairwater/js/x.js" %}` loads an ES module without a waterfall of requests."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

register = template.Library()

_STATIC = Path(__file__).parent.parent / "static"
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


@cache
def _imports(entry: str) -> tuple[str, ...]:
    """Every module that must arrive before `entry` can run."""
    found = [entry]
    for path in found:  # grows as it is read
        for relative in _IMPORT.findall((_STATIC / path).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            if imported not in found:
                found.append(imported)
    return tuple(found[1:])


@register.simple_tag
def module(entry: str) -> str:
    if settings.DEBUG:
        _imports.cache_clear()
    preloads = format_html_join(
        "", '<link rel="modulepreload" href="{}">', ((static(path),) for path in _imports(entry))
    )
    return format_html('<script type="module" src="{}"></script>{}', static(entry), preloads)
