from django.db import migrations, models

import games.hosting.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.SmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(default="Fairwater", max_length=40)),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[games.hosting.models.validate_contact],
                    ),
                ),
                ("announcement", models.CharField(blank=True, max_length=200)),
                ("paused", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "settings",
                "verbose_name_plural": "settings",
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("about", "About"),
                            ("privacy", "Privacy"),
                            ("terms", "Terms"),
                            ("imprint", "Imprint"),
                        ],
                        max_length=7,
                        verbose_name="page",
                    ),
                ),
                ("language", models.CharField(max_length=10, verbose_name="Language")),
                ("text", models.TextField(max_length=30000, verbose_name="text")),
            ],
            options={
                "verbose_name": "page",
                "verbose_name_plural": "pages",
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "language"), name="one_page_each")
                ],
            },
        ),
    ]
