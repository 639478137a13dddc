from typing import Any

from django.db import migrations, models
from django.utils import timezone


def note_deletions(apps: Any, schema_editor: Any) -> None:
    """So that a copy of the history hears of the names that were erased before now."""
    apps.get_model("players", "Player").objects.filter(name=None).update(changed_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("players", "0003_programs")]

    operations = [
        migrations.AddField(
            "player", "changed_at", models.DateTimeField(editable=False, null=True)
        ),
        migrations.AddIndex(
            "player", models.Index(fields=["changed_at", "id"], name="player_changed")
        ),
        migrations.RunPython(note_deletions),
    ]
