import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def unlist_games_never_taken(apps: Apps, schema_editor: object) -> None:
    never_taken = apps.get_model("games", "StoredGame").objects.filter(player_1=None, bot="")
    apps.get_model("history", "Listing").objects.filter(
        game_id__in=never_taken.values("pk")
    ).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_never_taken"),
        ("history", "0005_kinds_and_horizon"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(unlist_games_never_taken, migrations.RunPython.noop),
        migrations.CreateModel(
            name="Refund",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("points", models.IntegerField()),
                ("rating", models.JSONField()),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.storedgame",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
