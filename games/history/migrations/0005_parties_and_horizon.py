"""Lists each finished game by who played it: people, programs or a house bot."""

from typing import Any

from django.db import migrations, models

# Django would copy the whole table on SQLite to add a column that has a default.
ADD_PARTIES = "ALTER TABLE history_listing ADD COLUMN parties varchar(8) DEFAULT 'bot' NOT NULL"


def set_parties(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "StoredGame").objects.filter(bot="")
    listings = apps.get_model("history", "Listing").objects
    programs = {"player_0__is_program": True, "player_1__is_program": True}
    people = dict.fromkeys(programs, False)
    for parties, found in {
        "": games.filter(player_1=None),
        "people": games.filter(**people),
        "programs": games.filter(**programs),
        "mixed": games.exclude(player_1=None).exclude(**people).exclude(**programs),
    }.items():
        listings.filter(game_id__in=found.values("pk")).update(parties=parties)


class Migration(migrations.Migration):
    dependencies = [("history", "0004_unlisted_games_and_losers"), ("players", "0003_programs")]

    operations = [
        migrations.SeparateDatabaseAndState(
            [migrations.RunSQL(ADD_PARTIES)],
            [
                migrations.AddField(
                    "listing", "parties", models.CharField(db_default="bot", max_length=8)
                )
            ],
        ),
        migrations.RunPython(set_parties),
        migrations.AddIndex(
            "listing",
            models.Index(
                fields=[
                    "heading",
                    "parties",
                    "listed",
                    "ruleset",
                    "rated",
                    "finished_at",
                    "game_id",
                ],
                name="listing_parties",
            ),
        ),
        migrations.CreateModel(
            "Horizon",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
    ]
