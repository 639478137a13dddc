from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_PAGE_LENGTH = 30_000  # in Cyrillic too, that fits in one request


def is_web_address(contact: str) -> bool:
    return contact.lower().startswith(("http://", "https://"))


def validate_contact(contact: str) -> None:
    try:
        (URLValidator() if is_web_address(contact) else validate_email)(contact)
    except ValidationError:
        message = _("Give an email address, or a web address that begins with https://.")
        raise ValidationError(message) from None


class SiteSettings(models.Model):
    """One row, or none until the host first opens it."""

    id = models.SmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=40, default="Fairwater")
    contact = models.CharField(max_length=200, blank=True, validators=[validate_contact])
    announcement = models.CharField(max_length=200, blank=True)
    paused = models.BooleanField(default=False)

    class Meta:
        verbose_name = verbose_name_plural = gettext_lazy("settings")

    def __str__(self) -> str:
        return self.name


class Page(models.Model):
    """One of the host's pages in one language, in Markdown."""

    class Kind(models.TextChoices):
        ABOUT = "about", gettext_lazy("About")
        PRIVACY = "privacy", gettext_lazy("Privacy")
        TERMS = "terms", gettext_lazy("Terms")
        IMPRINT = "imprint", gettext_lazy("Imprint")

    kind = models.CharField(gettext_lazy("page"), max_length=7, choices=Kind)
    language = models.CharField(gettext_lazy("Language"), max_length=10)
    text = models.TextField(gettext_lazy("text"), max_length=MAX_PAGE_LENGTH)

    class Meta:
        verbose_name = gettext_lazy("page")
        verbose_name_plural = gettext_lazy("pages")
        constraints = [models.UniqueConstraint(fields=["kind", "language"], name="one_page_each")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.language})"
