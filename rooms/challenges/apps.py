from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "rooms.challenges"

    def ready(self) -> None:
        from rooms.challenges import receivers  # noqa: F401
