from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("keys", "0001_initial")]

    operations = [
        migrations.AddField("signingkey", "revoked", models.BooleanField(db_default=False))
    ]
