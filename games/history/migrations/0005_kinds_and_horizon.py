"""Lists each finished game by who played it: people, programs or a house bot."""

from typing import Any

from django.db import migrations, models
from django.db.models import Case, Q, Value, When
from django.db.models.functions import Concat

# Django would copy the whole table on SQLite to add a column that has a default.
ADD_KIND = "ALTER TABLE history_listing ADD COLUMN kind varchar(40) DEFAULT '' NOT NULL"


def set_kinds(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "StoredGame").objects
    listings = apps.get_model("history", "Listing").objects
    programs = {"player_0__is_program": True, "player_1__is_program": True}
    people = dict.fromkeys(programs, False)
    for parties, found in {
        "": games.filter(bot="", player_1=None),
        "people": games.filter(**people),
        "programs": games.filter(**programs),
        "mixed": games.exclude(player_1=None).exclude(**people).exclude(**programs),
        "bot": games.exclude(bot=""),
    }.items():
        kind = Concat(Value(f"{parties}/"), "ruleset", _word("rated"), _word("listed"))
        listings.filter(game_id__in=found.values("pk")).update(kind=kind)


def _word(field: str) -> Case:
    known = (When(Q((field, each)), then=Value(f"/{each}")) for each in (True, False))
    return Case(*known, default=Value("/None"))


class Migration(migrations.Migration):
    dependencies = [("history", "0004_unlisted_games_and_losers"), ("players", "0003_programs")]

    operations = [
        migrations.SeparateDatabaseAndState(
            [migrations.RunSQL(ADD_KIND)],
            [
                migrations.AddField(
                    "listing", "kind", models.CharField(db_default="", max_length=40)
                )
            ],
        ),
        migrations.RunPython(set_kinds),
        migrations.AddIndex(
            "listing",
            models.Index(fields=["heading", "kind", "finished_at", "game_id"], name="listing_kind"),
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
