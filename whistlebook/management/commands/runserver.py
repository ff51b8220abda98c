from typing import Any

from django.conf import settings
from django.core.management.commands import runserver
from django.dispatch import receiver
from django.utils.autoreload import BaseReloader, autoreload_started

from leagues.utils.network import Listener
from whistlebook.examples.demo import prepare_demo


@receiver(autoreload_started)
def watch_rule_tables(sender: BaseReloader, **kwargs: Any) -> None:
    sender.watch_dir(settings.SITE_FILES, "*/rules/**/*.toml")


class Command(runserver.Command):
    help = "Serve for development, reloading what changes. With --demo, serve the example leagues and show tracebacks."
    addr: str
    port: str

    def check_migrations(self) -> None:
        """Django calls it at each start and reload, once the code has loaded without error."""
        if settings.DEMO:
            prepare_demo(self.stdout)
        else:
            super().check_migrations()

    def get_handler(self, *args: Any, **options: Any) -> Any:
        return Listener(self.addr, int(self.port)).attach(super().get_handler(*args, **options))
