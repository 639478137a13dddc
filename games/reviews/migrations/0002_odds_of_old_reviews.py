"""Release 1.0's reviews were all exact and had no times, and did not say so."""

from typing import Any

from django.db import migrations


def fill_in(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("reviews", "Review").objects
    for key in list(reviews.filter(report__isnull=False).values_list("pk", flat=True)):
        report = reviews.get(pk=key).report
        shots = [{"odds": "exact", "at": None} | shot for shot in report["shots"]]
        if shots != report["shots"]:
            reviews.filter(pk=key).update(report=report | {"shots": shots})


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]

    operations = [migrations.RunPython(fill_in)]
