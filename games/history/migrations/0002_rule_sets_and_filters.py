"""Every game so far is classic, and none says whether it was rated. It is all done in SQL."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import games.history.models

# Django would copy the whole table on SQLite to add a column that has a default.
ADD_RULESET = (
    "ALTER TABLE history_listing ADD COLUMN ruleset varchar(16) DEFAULT 'classic' NOT NULL"
)

LIST_BY_LOSER_AND_PAIR = """
    INSERT INTO history_listing (heading, finished_at, game_id)
    WITH flag (is_set) AS (VALUES (0), (1)),
    people AS (
        SELECT '-' || CASE winner WHEN 0 THEN player_1_id ELSE player_0_id END AS players,
            bot, ending, finished_at, id
        FROM games_game WHERE winner = 1 OR (winner = 0 AND player_1_id IS NOT NULL)
        UNION ALL
        SELECT CASE WHEN player_0_id < player_1_id {in_code_point_order}
                THEN player_0_id || '+' || player_1_id ELSE player_1_id || '+' || player_0_id END,
            bot, ending, finished_at, id
        FROM games_game WHERE finished_at IS NOT NULL AND player_1_id IS NOT NULL
    )
    SELECT players || '//'
            || CASE by_bot.is_set WHEN 1 THEN rtrim(rtrim(bot, '0123456789'), '/') ELSE '' END
            || '/' || CASE by_ending.is_set WHEN 1 THEN ending ELSE '' END,
        finished_at, id
    FROM people, flag AS by_bot, flag AS by_ending
    WHERE by_bot.is_set = 0 OR bot <> ''
    ORDER BY 1, 2
"""

TOTALS = """player_id, results, shots, hits, fleets_sunk, shots_to_sink_them, streak, best_streak,
    ships, first_shots"""
COPY_TOTALS = f"""
    INSERT INTO history_rulesetcareer (ruleset, {TOTALS})
    SELECT 'classic', {TOTALS} FROM history_career
"""


def list_by_loser_and_pair(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    order = 'COLLATE "C"' if schema_editor.connection.vendor == "postgresql" else ""
    schema_editor.execute(LIST_BY_LOSER_AND_PAIR.format(in_code_point_order=order))


def copy_totals(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    schema_editor.execute(COPY_TOTALS)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("history", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            [migrations.RunSQL(ADD_RULESET)],
            [
                migrations.AddField(
                    "listing", "ruleset", models.CharField(db_default="classic", max_length=16)
                )
            ],
        ),
        migrations.AddField("listing", "rated", models.BooleanField(null=True)),
        migrations.RunPython(list_by_loser_and_pair),
        migrations.AddIndex(
            "listing",
            models.Index(
                fields=["heading", "ruleset", "finished_at", "game_id"], name="listing_ruleset"
            ),
        ),
        migrations.AddIndex(
            "listing",
            models.Index(
                fields=["heading", "rated", "finished_at", "game_id"],
                condition=models.Q(rated__isnull=False),
                name="listing_rated",
            ),
        ),
        migrations.AddIndex(
            "listing",
            models.Index(
                fields=["heading", "ruleset", "rated", "finished_at", "game_id"],
                condition=models.Q(rated__isnull=False),
                name="listing_ruleset_rated",
            ),
        ),
        migrations.AlterField(
            "career",
            "player",
            models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                related_name="career",
                serialize=False,
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            "RulesetCareer",
            [
                ("results", models.JSONField(default=dict)),
                ("shots", models.IntegerField(default=0)),
                ("hits", models.IntegerField(default=0)),
                ("fleets_sunk", models.IntegerField(default=0)),
                ("shots_to_sink_them", models.IntegerField(default=0)),
                ("streak", models.IntegerField(default=0)),
                ("best_streak", models.IntegerField(default=0)),
                ("ships", models.JSONField(default=games.history.models.zero_a_square)),
                ("first_shots", models.JSONField(default=games.history.models.zero_a_square)),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id",
                        "ruleset",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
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
                ("ruleset", models.CharField(max_length=16)),
            ],
        ),
        migrations.RunPython(copy_totals),
    ]
