from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_own_pace"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="storedgame",
            index=models.Index(
                condition=models.Q(("bot", ""), ("player_1__isnull", True)),
                fields=["player_1", "finished_at"],
                name="game_never_taken",
            ),
        ),
    ]
