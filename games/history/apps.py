from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "games.history"

    def ready(self) -> None:
        from games.history.ledger import forget
        from games.players.signals import erasing

        erasing.connect(forget)
