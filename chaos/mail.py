"""A mail server that hangs."""

from concurrent.futures import wait
from contextlib import closing

from django.db import connection

from accounts.models import User
from chaos.faults import Scene
from chaos.outcome import Fault
from chaos.recovery import is_idle
from leagues.utils.heartbeat import Heartbeat
from news.models import Subscriber
from news.subscribing import choose
from rig.servers import wait_for

SWEEPS = 3


def hang_mail_server(scene: Scene) -> None:
    """Mail falls due before each of a few sweeps: enough to hold every worker, if a mail could hold one."""
    mail_server = scene.site.mail_server
    with closing(connection), mail_server.hanging():
        try:
            for _ in range(SWEEPS):
                reader = User.objects.create_user(f"reader-{Subscriber.objects.count()}")
                choose(reader, f"{reader}@example.org", "en", [])
                wait_for(lambda: mail_server.held, "a mail")
                last = Heartbeat.SWEEP.last()
                wait_for(lambda: Heartbeat.SWEEP.last() != last, "a sweep while mail hung")  # noqa: B023 - called at once
            scene.clients.play(scene.visitor.leagues.pop()[0])
            wait(scene.wave)
            wait_for(lambda: is_idle(scene.site), "every settlement while mail hung")
        except TimeoutError as error:
            scene.outcome.problems.append(str(error))
        scene.count(Fault.MAIL_HUNG, len(mail_server.held))
