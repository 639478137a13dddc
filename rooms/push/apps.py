from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "rooms.push"

    def ready(self) -> None:
        from rooms.push import receivers  # noqa: F401
