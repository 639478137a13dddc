from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0002_recovery_and_name_lock")]

    operations = [
        migrations.AddField(
            "player", "is_program", models.BooleanField(default=False, editable=False)
        ),
    ]
