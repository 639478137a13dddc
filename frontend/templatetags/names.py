"""What ships, rule sets and bots are called. The twin of js/lib/names.js."""

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from games.rules.rulesets import Ruleset

register = template.Library()

_KINDS = {
    "carrier": pgettext_lazy("ship", "carrier"),
    "battleship": pgettext_lazy("ship", "battleship"),
    "cruiser": pgettext_lazy("ship", "cruiser"),
    "submarine": pgettext_lazy("ship", "submarine"),
    "destroyer": pgettext_lazy("ship", "destroyer"),
    "boat": pgettext_lazy("ship", "boat"),
}

_RULESET_WORDS = {
    "classic": (
        pgettext_lazy("rule set", "Classic"),
        gettext_lazy("Five ships each. One shot a turn, hit or miss."),
    ),
    "streak": (
        pgettext_lazy("rule set", "Streak"),
        gettext_lazy("Five ships each. After a hit you fire again."),
    ),
    "russian": (
        pgettext_lazy("rule set", "Russian"),
        gettext_lazy("Ten ships that may not touch. After a hit you fire again."),
    ),
}

_LEVELS = {
    "easy": pgettext_lazy("bot level", "Easy"),
    "medium": pgettext_lazy("bot level", "Medium"),
    "hard": pgettext_lazy("bot level", "Hard"),
    "expert": pgettext_lazy("bot level", "Expert"),
}


@register.filter
def as_name(name: str) -> str:
    """Text that a user chose, which keeps its own direction and is not for a translator."""
    return format_html('<bdi translate="no">{}</bdi>', name)


@register.filter
def level_name(level: str) -> str:
    return str(_LEVELS[level])


@register.filter
def kind_name(ship: str) -> str:
    """Such as "cruiser", for where it does not matter which one."""
    return str(_KINDS[ship.partition("_")[0]])


@register.filter
def ship_name(ship: str) -> str:
    """Such as "carrier" or "cruiser 2", as in the middle of a sentence."""
    kind, number = kind_name(ship), ship.partition("_")[2]
    if not number:
        return kind
    return pgettext("ship", "%(kind)s %(number)s") % {"kind": kind, "number": number}


@register.filter
def ruleset_name(ruleset: Ruleset | str) -> str:
    return str(_RULESET_WORDS[_key(ruleset)][0])


@register.filter
def ruleset_summary(ruleset: Ruleset | str) -> str:
    return str(_RULESET_WORDS[_key(ruleset)][1])


def _key(ruleset: Ruleset | str) -> str:
    return ruleset if isinstance(ruleset, str) else ruleset.name
