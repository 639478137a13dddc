from django.apps import AppConfig


class MemoryConfig(AppConfig):
    name = "games.memory"

    def ready(self) -> None:
        from games.memory import receivers  # noqa: F401
