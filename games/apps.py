from django.apps import AppConfig
from django.urls import register_converter
from django.utils import translation

from games.ids import IdConverter
from games.rules import i18n


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
        i18n.install(translation)
