from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="OwedTime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_id", models.CharField(db_index=True, max_length=32)),
                ("lost", models.DurationField()),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Uptime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("served_at", models.DateTimeField()),
                ("hearings", models.JSONField(default=dict)),
                ("is_silent", models.BooleanField(default=False)),
            ],
        ),
    ]
