from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_index_by_creation"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField("storedgame", "format", models.SmallIntegerField(db_default=1)),
        migrations.AddField("storedgame", "listed", models.BooleanField(db_default=True)),
        migrations.AddField("storedgame", "restored", models.BooleanField(db_default=False)),
        migrations.AddField("storedgame", "no_show_0", models.BooleanField(db_default=False)),
        migrations.AddField("storedgame", "no_show_1", models.BooleanField(db_default=False)),
        migrations.AddField(
            "storedgame", "end_reason", models.CharField(blank=True, db_default="", max_length=16)
        ),
        migrations.RemoveIndex("storedgame", "game_forfeited"),
        *(
            migrations.AddIndex(
                "storedgame",
                models.Index(
                    fields=[f"player_{seat}", "finished_at"],
                    condition=models.Q(public=True),
                    name=f"game_quick_match_{seat}",
                ),
            )
            for seat in (0, 1)
        ),
    ]
