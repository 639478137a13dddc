from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0007_store_formats")]

    operations = [
        migrations.AddField("storedgame", f"standby_{seat}", models.JSONField(null=True))
        for seat in (0, 1)
    ]
