"""POSTs that a poor network stalls, cuts short or sends in chunks."""

import json
from contextlib import ExitStack, closing

from django.db import connection

from chaos.faults import Scene
from chaos.outcome import Fault
from leagues.models import Settlement
from rig import wire

STALLED = 150


def stall_cut_and_chunk_posts(scene: Scene) -> None:
    """Each confirms the same report. The stalled ones and the cut one are valid as far as they go."""
    job, problems = scene.visitor.leagues.pop()[0], scene.outcome.problems
    scene.clients.file(job)
    url, body = f"{scene.site.url}{job.api}/confirm", json.dumps({"revision": 1}).encode()
    headers = {"Authorization": f"Bearer {job.opponent}", "Content-Type": "application/json"}

    with ExitStack() as stack:
        for _ in range(STALLED):
            stack.enter_context(closing(wire.stalled_post(url, headers, body)))
        problems += scene.visitor.finds_health("ok", 200)
        scene.await_a_confirmation()
    scene.count(Fault.POST_STALLED, STALLED)

    wire.cut_post(url, headers, body)
    scene.count(Fault.POST_CUT)
    with closing(connection):  # PostgreSQL will be restarted.
        if Settlement.objects.filter(revision__fixture=job.fixture).exists():
            problems.append(f"Match {job.fixture} was confirmed by a POST that never ended.")

    if (status := wire.chunked_post(url, headers, body)) == 200:
        scene.clients.acknowledged.append(job)
    else:
        problems.append(f"A chunked POST got a {status}.")
    scene.count(Fault.POST_CHUNKED)
