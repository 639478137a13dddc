import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.now


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0010_never_taken"),
        ("tournaments", "0004_drop_totals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("name", "An abusive name or title"),
                            ("engine", "A program is choosing a person’s shots"),
                            ("stalling", "Stalling, or leaving games on purpose"),
                            ("other", "Something else"),
                        ],
                        max_length=8,
                        verbose_name="Reason",
                    ),
                ),
                ("created_at", models.DateTimeField(default=games.now.now, verbose_name="Date")),
                ("closed_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.storedgame",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reporters",
                    models.ManyToManyField(
                        related_name="reports_made", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
    ]
