"""A draft's events move to the log that every other screen's taps are in."""

import hashlib
from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import Max
from django.utils import timezone


def move_events(apps: Any, schema_editor: Any) -> None:
    events, taps = apps.get_model("teams", "Event").objects, apps.get_model("leagues", "Tap").objects
    # Above every id so far, so that a page opened before the upgrade cannot name another event by its old id.
    offset = max(rows.aggregate(last=Max("pk"))["last"] or 0 for rows in (events, taps))
    for call in taps.filter(screen="referee"):
        if edit := call.data.get("jotting"):
            edit |= {change: [pk + offset for pk in edit.get(change, ())] for change in ("added", "removed")}
            call.save(update_fields=["data"])
    moved = (as_tap(taps.model, event, offset) for event in events.select_related("report").iterator())
    taps.bulk_create(moved, batch_size=500)
    connection = schema_editor.connection
    for statement in connection.ops.sequence_reset_sql(no_style(), [taps.model]):
        schema_editor.execute(statement)
    connection.check_constraints()  # PostgreSQL alters no table that has checks pending.


def as_tap(model: Any, event: Any, offset: int) -> Any:
    token, slash, said = event.key.partition("/")
    return model(
        pk=event.pk + offset,
        report_id=event.report_id,
        screen="match",
        key=hashlib.sha256(f'{token}/"{said}"'.encode()).hexdigest(),  # So that its tap, sent again, is still known.
        token=token if slash else "",
        author_id=event.author_id,
        made_at=event.made_at or event.report.started_at or timezone.now(),
        device=event.device,
        undone=event.removed,
        data={
            "act": event.act,
            "side": event.side,
            "player": event.player_id,
            "by": event.by or None,
            "culprit": event.culprit_id,
            "injury": {"dice": event.dice, "result": event.result or None, "apothecary": event.apothecary},
            "phase": event.phase,
            "edits": event.edits,
        },
    )


class Migration(migrations.Migration):
    dependencies = [("teams", "0003_tap_origin"), ("leagues", "0016_undo_token")]

    operations = [migrations.RunPython(move_events, migrations.RunPython.noop), migrations.DeleteModel("Event")]
