import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.history.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Listing",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "heading",
                        "finished_at",
                        "game_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("heading", models.TextField()),
                ("finished_at", models.DateTimeField()),
                ("game_id", models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Career",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("results", models.JSONField(default=dict)),
                ("shots", models.IntegerField(default=0)),
                ("hits", models.IntegerField(default=0)),
                ("fleets_sunk", models.IntegerField(default=0)),
                ("shots_to_sink_them", models.IntegerField(default=0)),
                ("streak", models.IntegerField(default=0)),
                ("best_streak", models.IntegerField(default=0)),
                ("ships", models.JSONField(default=games.history.models.zero_a_square)),
                ("first_shots", models.JSONField(default=games.history.models.zero_a_square)),
                ("rated_games", models.IntegerField(default=0)),
                ("mu", models.FloatField(null=True)),
                ("sigma", models.FloatField(null=True)),
                ("rating", models.IntegerField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("rating__isnull", False)),
                        fields=["-rating", "player"],
                        name="career_rating",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id",
                        "opponent_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("games", models.IntegerField()),
                ("wins", models.IntegerField()),
                (
                    "opponent",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "-games", "opponent"], name="rivalry_games")
                ],
            },
        ),
    ]
