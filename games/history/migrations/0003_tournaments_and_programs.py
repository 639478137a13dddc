from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("history", "0002_rule_sets_and_filters")]

    operations = [
        migrations.AddField("listing", "tournament", models.CharField(max_length=32, null=True)),
        migrations.AddIndex(
            "listing",
            models.Index(
                fields=["heading", "tournament", "finished_at", "game_id"],
                condition=models.Q(tournament__isnull=False),
                name="listing_tournament",
            ),
        ),
        migrations.RemoveIndex("career", "career_rating"),
        migrations.AddField("career", "is_program", models.BooleanField(default=False)),
        migrations.AddIndex(
            "career",
            models.Index(
                fields=["is_program", "-rating", "player"],
                condition=models.Q(rating__isnull=False),
                name="career_rating",
            ),
        ),
    ]
