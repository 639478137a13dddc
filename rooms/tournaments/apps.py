from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "rooms.tournaments"

    def ready(self) -> None:
        from rooms.tournaments import receivers  # noqa: F401
