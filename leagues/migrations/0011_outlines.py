from django.apps.registry import Apps
from django.db import migrations, models

OUTLINED = ["forfeit", "winner", "decider", "scoreless", "imported"]


def outline(apps: Apps, schema_editor: object) -> None:
    revisions = apps.get_model("leagues", "Revision").objects
    for pk, parts in revisions.filter(parts__has_any_keys=OUTLINED).values_list("pk", "parts"):
        revisions.filter(pk=pk).update(outline={key: part for key, part in parts.items() if key in OUTLINED})


class Migration(migrations.Migration):
    dependencies = [("leagues", "0010_index_of_place")]

    operations = [
        migrations.AddField("revision", "outline", models.JSONField(default=dict)),
        # SQLite reads through a long value to reach the columns after it. These two make it rebuild with `parts` last.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField("revision", "parts"),
                migrations.AddField("revision", "parts", models.JSONField(null=True)),
            ]
        ),
        migrations.AlterField("revision", "parts", models.JSONField()),
        migrations.RunPython(outline, migrations.RunPython.noop),
    ]
