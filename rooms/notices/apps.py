from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "rooms.notices"

    def ready(self) -> None:
        from rooms.notices import receivers  # noqa: F401
