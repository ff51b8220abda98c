from typing import Any

from django.contrib.auth.management.commands import changepassword


class Command(changepassword.Command):
    help = "Change an account's password, which revokes its API tokens and calendar keys."

    def handle(self, *args: Any, **options: Any) -> str:
        return f"{super().handle(*args, **options)}. Its API tokens and private calendar addresses no longer work."
