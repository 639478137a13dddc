from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_store_results")]

    operations = [
        migrations.RemoveField("entrant", "wins"),
        migrations.RemoveField("entrant", "losses"),
        migrations.RemoveField("pair", "one_wins"),
        migrations.RemoveField("pair", "other_wins"),
    ]
