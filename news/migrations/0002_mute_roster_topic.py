from typing import Any

from django.db import migrations


def stay_unsubscribed(apps: Any, schema_editor: Any) -> None:
    """Whoever has refused every topic does not get the new one."""
    for subscriber in apps.get_model("news", "Subscriber").objects.all():
        if {"confirm", "dispute", "decision"} <= set(subscriber.muted):
            subscriber.muted = [*subscriber.muted, "roster"]
            subscriber.save(update_fields=["muted"])


class Migration(migrations.Migration):
    dependencies = [("news", "0001_initial")]

    operations = [migrations.RunPython(stay_unsubscribed, migrations.RunPython.noop)]
