from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_why_games_end"), ("tournaments", "0001_initial")]

    operations = [
        migrations.AddField("tournament", "listed", models.BooleanField(default=False)),
        migrations.AddField("tournament", "scoring", models.SmallIntegerField(default=2)),
        migrations.AddField("tournament", "intervened_at", models.DateTimeField(null=True)),
        migrations.AddField("tournament", "stopped_at", models.DateTimeField(null=True)),
        migrations.AddField("entrant", "in_field", models.BooleanField(default=True)),
        migrations.AddField(
            "entrant", "left_because", models.CharField(default="left", max_length=7)
        ),
        migrations.CreateModel(
            "StoredResult",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        "tournaments.tournament", models.CASCADE, "results", db_index=False
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        "games.storedgame", models.PROTECT, related_name="+", null=True
                    ),
                ),
                ("entrant_0", models.ForeignKey("tournaments.entrant", models.CASCADE, "+")),
                ("entrant_1", models.ForeignKey("tournaments.entrant", models.CASCADE, "+")),
                ("winner", models.SmallIntegerField(null=True)),
                ("lost_0", models.BooleanField()),
                ("lost_1", models.BooleanField()),
                ("reason", models.CharField(blank=True, max_length=16)),
                ("played", models.BooleanField()),
            ],
            options={
                "indexes": [models.Index(fields=["tournament", "id"], name="result_in_order")]
            },
        ),
    ]
