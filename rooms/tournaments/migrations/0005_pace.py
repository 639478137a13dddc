from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_drop_totals")]

    operations = [
        migrations.AddField(
            "tournament", "pace", models.CharField(db_default="live", default="live", max_length=4)
        )
    ]
