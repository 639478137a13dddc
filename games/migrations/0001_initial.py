import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredGame",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("version", models.IntegerField()),
                ("status", models.CharField(max_length=8)),
                ("public", models.BooleanField()),
                ("placement_seconds", models.IntegerField(null=True)),
                ("turn_seconds", models.IntegerField(null=True)),
                ("bot", models.CharField(blank=True, max_length=32)),
                ("seed_commitment", models.CharField(max_length=64)),
                ("commitment_0", models.CharField(blank=True, max_length=64)),
                ("commitment_1", models.CharField(blank=True, max_length=64)),
                ("seed", models.CharField(max_length=64)),
                ("salt_0", models.CharField(blank=True, max_length=64)),
                ("salt_1", models.CharField(blank=True, max_length=64)),
                ("fleet_0", models.CharField(blank=True, max_length=24)),
                ("fleet_1", models.CharField(blank=True, max_length=24)),
                ("draft_0", models.CharField(blank=True, max_length=24)),
                ("draft_1", models.CharField(blank=True, max_length=24)),
                ("first", models.SmallIntegerField(null=True)),
                ("squares", models.BinaryField(default=b"")),
                ("due_at", models.DateTimeField(null=True)),
                ("winner", models.SmallIntegerField(null=True)),
                ("ending", models.CharField(blank=True, max_length=9)),
                ("wants_rematch_0", models.BooleanField(default=False)),
                ("wants_rematch_1", models.BooleanField(default=False)),
                ("rematch", models.CharField(blank=True, max_length=32)),
                ("created_at", models.DateTimeField()),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "player_0",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player_1",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "db_table": "games_game",
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="game_due",
                    ),
                    models.Index(fields=["player_0", "due_at"], name="game_player_0"),
                    models.Index(fields=["player_1", "due_at"], name="game_player_1"),
                    models.Index(
                        condition=models.Q(("public", True), ("status", "waiting")),
                        fields=["created_at"],
                        name="game_seeking",
                    ),
                ],
            },
        ),
    ]
