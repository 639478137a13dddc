"""This process's copy of the host's settings, so that a page needs no query to show them.

A web process reads them again every two seconds. Error pages can use them with the database down.
"""

import hashlib
from urllib.parse import quote

from django.utils.translation import gettext as _

from games.hosting.models import Page, SiteSettings, is_web_address
from games.rules.refusal import Refusal

PAUSED_RETRY_SECONDS = 30


class CurrentSite:
    def __init__(self) -> None:
        self.use(SiteSettings(), [])

    def load(self) -> None:
        kinds = Page.objects.values_list("kind", flat=True)
        self.use(SiteSettings.objects.first() or SiteSettings(), sorted(set(kinds)))

    def use(self, settings: SiteSettings, written_pages: list[str]) -> None:
        self._settings, self.written_pages = settings, written_pages

    @property
    def name(self) -> str:
        return self._settings.name

    @property
    def contact(self) -> str:
        return self._settings.contact

    @property
    def contact_link(self) -> str:
        contact = self.contact
        return contact if is_web_address(contact) else f"mailto:{quote(contact, safe='@+')}"

    def announcement(self) -> dict[str, str]:
        """In the active language. Its `version` is the same in all, and is empty if the text is."""
        text, paused = self._settings.announcement, self._settings.paused
        version = hashlib.sha256(f"{paused} {text}".encode()).hexdigest()[:8]
        shown = f"{text} {_paused_sentence() if paused else ''}".strip()
        return {"version": version if shown else "", "text": shown}


current_site = CurrentSite()


def with_contact(sentence: str) -> str:
    """For any sentence that says to ask the host."""
    if not (contact := current_site.contact):
        return sentence
    return sentence + " " + _("Contact: %(contact)s") % {"contact": contact}


def is_paused() -> bool:
    """Asks the database, so that no process starts a game after the host has seen the last end."""
    return SiteSettings.objects.filter(paused=True).exists()


def require_unpaused() -> None:
    if is_paused():
        raise Refusal("paused", _paused_sentence(), retry_after=PAUSED_RETRY_SECONDS)


def _paused_sentence() -> str:
    return _("New games are paused for now. Games under way go on.")
