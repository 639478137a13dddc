from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0008_standby_commitments")]

    operations = [
        migrations.AddField(
            "storedgame", "pace", models.CharField(db_default="live", max_length=4)
        ),
        migrations.AddField("storedgame", "claim", models.BooleanField(db_default=False)),
        migrations.AddField("storedgame", "ahead_0", models.BinaryField(default=b"")),
        migrations.AddField("storedgame", "ahead_1", models.BinaryField(default=b"")),
        migrations.AddField("storedgame", "overdue_since", models.DateTimeField(null=True)),
        migrations.AddField("storedgame", "held_for", models.SmallIntegerField(null=True)),
    ]
