"""A session names the backend that signed it in. Django would sign out those that name one which is gone."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone

FORMER, CURRENT = "whistlebook.sessions.Backend", "allauth.account.auth_backends.AuthenticationBackend"


def rename_backend(apps: Any, schema_editor: object) -> None:
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now()):
        data = store.decode(session.session_data)
        if data.get(BACKEND_SESSION_KEY) == FORMER:
            session.session_data = store.encode(data | {BACKEND_SESSION_KEY: CURRENT})
            session.save()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_founders"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_backend, migrations.RunPython.noop)]
