from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_changed_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="ban_reason",
            field=models.CharField(blank=True, db_default="", default="", max_length=200),
        ),
        migrations.AddField(
            model_name="player",
            name="is_moderator",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
