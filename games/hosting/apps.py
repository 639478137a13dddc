from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class HostingConfig(AppConfig):
    name = "games.hosting"
    verbose_name = gettext_lazy("Your site")
