from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class ModerationConfig(AppConfig):
    name = "rooms.moderation"
    verbose_name = gettext_lazy("Moderation")

    def ready(self) -> None:
        from games.players import signals
        from games.players.cleanup import UNWANTED
        from rooms.moderation import reports

        signals.collecting_data.connect(reports.personal_data)
        signals.erasing.connect(reports.forget_reporter)
        UNWANTED["closed reports"] = reports.long_closed
