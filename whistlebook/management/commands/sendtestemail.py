from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    help = "Send a test mail through the server in WHISTLEBOOK_MAIL."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.SENDS_MAIL:
            raise CommandError("No mail server is set. Name one in WHISTLEBOOK_MAIL.")
        server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:
            raise CommandError(f"{server}, from WHISTLEBOOK_MAIL, did not take the mail: {error}") from error
        self.stdout.write(f"{server} took the mail.")
