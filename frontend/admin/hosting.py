from typing import Any

from django import forms
from django.conf import settings
from django.contrib.admin import ModelAdmin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language, gettext_lazy

from frontend.admin.base import RestrictedAdmin
from games.hosting.current import current_site
from games.hosting.models import Page, SiteSettings


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        labels = {
            "name": gettext_lazy("Name"),
            "contact": gettext_lazy("Contact"),
            "announcement": gettext_lazy("Announcement"),
            "paused": gettext_lazy("Pause new games"),
        }
        help_texts = {
            "contact": gettext_lazy("An email or web address. Everybody can see it."),
            "announcement": gettext_lazy("Plain text for the top of every page, open games too."),
            "paused": gettext_lazy("The admin’s first page then counts the live games down."),
        }


class SettingsAdmin(RestrictedAdmin):
    form = SettingsForm
    fields = ["name", "contact", "announcement", "paused"]
    ordering = ["id"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            return super().changelist_view(request, extra_context)  # which refuses
        only, _created = SiteSettings.objects.get_or_create()
        return redirect("admin:hosting_sitesettings_change", only.pk)

    def response_post_save_change(self, request: HttpRequest, obj: SiteSettings) -> Any:
        return redirect("admin:index")

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        obj.save()
        transaction.on_commit(current_site.load)

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        return f"Changed {', '.join(form.changed_data) or 'nothing'} in"


class PageForm(forms.ModelForm):  # type: ignore[type-arg]
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=settings.LANGUAGES,
        initial=get_language,
        help_text=gettext_lazy("Readers of a language that you leave out get the first you wrote."),
    )

    class Meta:
        help_texts = {"text": gettext_lazy("Markdown. HTML is shown as text.")}

    def is_multipart(self) -> bool:
        """Percent-encoding would make a long Cyrillic text too large a request."""
        return True


class PageAdmin(ModelAdmin):  # type: ignore[type-arg]
    form = PageForm
    fields = ["kind", "language", "text"]
    list_display = ["kind", "language"]
    ordering = ["kind", "id"]

    def view_on_site(self, page: Page) -> str:
        return f"/{page.kind}"

    def save_model(self, request: HttpRequest, obj: Page, form: Any, change: bool) -> None:
        obj.save()
        transaction.on_commit(current_site.load)

    def delete_model(self, request: HttpRequest, obj: Page) -> None:
        obj.delete()
        transaction.on_commit(current_site.load)
