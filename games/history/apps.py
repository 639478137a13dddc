from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "games.history"

    def ready(self) -> None:
        from games.history.ledger import delete_totals
        from games.players.signals import erasing

        erasing.connect(delete_totals)
