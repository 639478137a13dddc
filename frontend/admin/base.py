import logging
from typing import Any

from django.contrib.admin import ModelAdmin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest

logger = logging.getLogger(__name__)


class RestrictedAdmin(ModelAdmin):  # type: ignore[type-arg]
    """Adds nothing, deletes nothing, and answers no question about a column that it hides."""

    ordering = ["-created_at"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any column, and `?seed__startswith=` would spell a secret out.
        filters = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup.partition("__")[0] in filters

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> LogEntry:
        """By id, so that no name outlives a deleted account."""
        entry = LogEntry.objects.create(
            user_id=str(request.user.pk),
            content_type=ContentType.objects.get_for_model(obj),
            object_id=obj.pk,
            object_repr=obj.pk,
            action_flag=CHANGE,
            change_message=message,
        )
        logger.info("%s %s %s, by %s", message, obj._meta.verbose_name, obj.pk, request.user.pk)
        return entry
