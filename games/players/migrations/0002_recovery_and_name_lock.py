from typing import Any

import django.utils.timezone
from django.db import migrations, models

from games.players.spelling import username_key


def lock_names_that_the_host_chose(apps: Any, schema_editor: Any) -> None:
    """Until now only the host could make an account's name differ from its username."""
    players = apps.get_model("players", "Player").objects
    accounts = players.filter(username__isnull=False).values_list("pk", "name", "username")
    for player_id, name, username in list(accounts):
        if username_key(name or "") != username_key(username):
            players.filter(pk=player_id).update(name_locked=True)


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        # Lisa and Ilsa share a key. No stored key changes, so none can collide.
        migrations.RemoveConstraint("player", "one_account_a_likeness"),
        migrations.AlterModelOptions(
            "player", {"verbose_name": "player", "verbose_name_plural": "players"}
        ),
        migrations.AddField("player", "name_locked", models.BooleanField(default=False)),
        migrations.AddField(
            "player", "recovery_digest", models.CharField(blank=True, editable=False, max_length=64)
        ),
        migrations.AddField(
            "player", "recovery_code_created_at", models.DateTimeField(editable=False, null=True)
        ),
        migrations.AddField("token", "prefix", models.CharField(blank=True, max_length=9)),
        migrations.AddField("token", "last_used_at", models.DateTimeField(null=True)),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("page", models.CharField(max_length=64)),
                ("outcome", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.RunPython(lock_names_that_the_host_chose, migrations.RunPython.noop),
    ]
