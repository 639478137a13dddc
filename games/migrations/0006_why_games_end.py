from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_index_by_creation"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        *(
            migrations.AddField("storedgame", name, field)
            for name, field in {
                "format": models.SmallIntegerField(db_default=1),
                "listed": models.BooleanField(db_default=True),
                "restored": models.BooleanField(db_default=False),
                "end_reason": models.CharField(blank=True, db_default="", max_length=16),
                "no_show_0": models.BooleanField(db_default=False),
                "no_show_1": models.BooleanField(db_default=False),
            }.items()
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
