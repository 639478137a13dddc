from django.apps import AppConfig
from django.urls import register_converter

from games.ids import IdConverter


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
