from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "rooms.daily"

    def ready(self) -> None:
        from rooms.daily import receivers  # noqa: F401
