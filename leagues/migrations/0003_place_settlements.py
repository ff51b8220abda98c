from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Min, OuterRef, Subquery


def place(apps: Apps, schema_editor: object) -> None:
    """A settled match stands in the ledger at its first entry."""
    entries = apps.get_model("ledger", "Entry").objects.filter(revision=OuterRef("revision"))
    first = entries.order_by().values("revision").annotate(first=Min("id")).values("first")
    apps.get_model("leagues", "Settlement").objects.filter(state="done", place=None).update(place=Subquery(first))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_corrections")]

    operations = [migrations.RunPython(place, migrations.RunPython.noop)]
