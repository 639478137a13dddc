import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_memory"),
        ("history", "0006_refunds"),
    ]

    operations = [
        migrations.CreateModel(
            name="CachedRecord",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.storedgame",
                    ),
                ),
                ("stamp", models.CharField(max_length=64)),
                ("shots", models.BinaryField()),
                ("signature", models.CharField(max_length=128)),
                ("details_signature", models.CharField(max_length=128)),
            ],
        ),
    ]
