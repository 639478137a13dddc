from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "games.history"

    def ready(self) -> None:
        from games.history import cleanup, ledger, refunds
        from games.players import signals
        from games.players.cleanup import UNWANTED

        signals.erasing.connect(ledger.delete_totals)
        signals.labelled.connect(ledger.follow_label)
        signals.collecting_data.connect(refunds.personal_data)
        UNWANTED["invitations that nobody took"] = cleanup.old_invitations
