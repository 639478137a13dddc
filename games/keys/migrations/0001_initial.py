from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="SigningKey",
            fields=[
                ("number", models.PositiveIntegerField(primary_key=True, serialize=False)),
                ("public", models.CharField(max_length=64)),
                ("secret", models.CharField(blank=True, max_length=64)),
            ],
            options={"ordering": ["-number"], "default_permissions": ()},
        ),
    ]
