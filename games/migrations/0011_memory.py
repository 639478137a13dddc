from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_never_taken"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedgame",
            name="memory",
            field=models.JSONField(null=True),
        ),
    ]
