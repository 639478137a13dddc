"""Takes unlisted games out of strangers' sight, and lists losers apart from who won."""

from typing import Any

from django.db import migrations, models
from django.db.models import Count, F

# Django would copy the whole table on SQLite to add a column that has a default.
ADD_LISTED = "ALTER TABLE history_listing ADD COLUMN listed boolean DEFAULT TRUE NOT NULL"
UNLIST = """
    UPDATE history_listing SET listed = FALSE
    WHERE tournament IS NOT NULL AND game_id IN (SELECT id FROM games_game WHERE NOT listed)
"""

# Every loser with their opponent, and by themselves where nobody won.
LIST_LOSERS = """
    INSERT INTO history_listing (heading, finished_at, game_id, ruleset, rated, tournament, listed)
    WITH bit (is_set) AS (VALUES (0), (1)),
    defeat AS (
        SELECT CASE seat.is_set WHEN 0 THEN player_0_id ELSE player_1_id END AS loser,
            CASE seat.is_set WHEN 0 THEN player_1_id ELSE player_0_id END AS other,
            winner, bot, ending, finished_at, id, ruleset, rated, tournament, listed
        FROM games_game, bit AS seat
        WHERE CASE
            WHEN winner IS NOT NULL THEN winner <> seat.is_set
            WHEN ending = 'aborted'
                THEN tournament IS NOT NULL AND coalesce(ended_by, seat.is_set) = seat.is_set
            ELSE ending NOT IN ('', 'cancelled')
        END
    )
    SELECT '-' || loser || CASE by_other.is_set WHEN 1 THEN '+' || other ELSE '' END || '//'
            || CASE by_bot.is_set WHEN 1 THEN rtrim(rtrim(bot, '0123456789'), '/') ELSE '' END
            || '/' || CASE by_ending.is_set WHEN 1 THEN ending ELSE '' END,
        finished_at, id, ruleset, rated, tournament, listed
    FROM defeat, bit AS by_other, bit AS by_bot, bit AS by_ending
    WHERE loser IS NOT NULL AND (by_bot.is_set = 0 OR bot <> '')
        AND CASE by_other.is_set WHEN 1 THEN other IS NOT NULL ELSE winner IS NULL END
    ORDER BY 1, 2
"""


def forget_unlisted_meetings(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "StoredGame").objects
    rivalries = apps.get_model("history", "Rivalry").objects
    unlisted = games.filter(listed=False, winner__isnull=False, player_1__isnull=False)
    for *ids, winner, count in unlisted.values_list("player_0", "player_1", "winner").annotate(
        Count("id")
    ):
        for seat in (0, 1):
            rivalries.filter(player=ids[seat], opponent=ids[1 - seat]).update(
                games=F("games") - count, wins=F("wins") - count * (seat == winner)
            )
    rivalries.filter(games__lte=0).delete()


def index(name: str, *fields: str) -> migrations.AddIndex:
    return migrations.AddIndex(
        "listing",
        models.Index(
            fields=["heading", "listed", *fields, "finished_at", "game_id"],
            condition=models.Q(rated__isnull=False) if "rated" in fields else None,
            name=name,
        ),
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0007_store_formats"), ("history", "0003_tournaments_and_programs")]

    operations = [
        migrations.SeparateDatabaseAndState(
            [migrations.RunSQL(ADD_LISTED)],
            [migrations.AddField("listing", "listed", models.BooleanField(db_default=True))],
        ),
        migrations.RunSQL([UNLIST, LIST_LOSERS]),
        index("listed"),
        index("listed_ruleset", "ruleset"),
        index("listed_rated", "rated"),
        index("listed_ruleset_rated", "ruleset", "rated"),
        migrations.RunPython(forget_unlisted_meetings),
    ]
