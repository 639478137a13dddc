"""`{% module "fairwater/js/x.js" %}` loads a translated script. `make bundles` looks for these."""

import json
from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

from frontend.static_files import BUNDLES

register = template.Library()


@register.simple_tag
def module(entry: str) -> str:
    return _tags(entry, get_language())


@cache
def _tags(entry: str, language: str | None) -> str:
    folder = "" if language in (None, "en") else f"{language}/"
    parts = [] if settings.DEBUG else json.loads((BUNDLES / "preloads.json").read_bytes())[entry]
    addresses = [(static(folder + part),) for part in parts]
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', addresses)
    return format_html(
        '<script type="module" src="{}"></script>{}', static(folder + entry), preloads
    )
