from typing import Any

from django.db import migrations


def keep_the_right(apps: Any, schema_editor: Any) -> None:
    """Until now any account could found a league. Those who run one still can."""
    apps.get_model("accounts", "User").objects.filter(memberships__role="commissioner").update(is_founder=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_founders"),
        ("leagues", "0013_link_authors_and_founder_links"),
    ]

    operations = [migrations.RunPython(keep_the_right, migrations.RunPython.noop)]
