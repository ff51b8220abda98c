"""A real worker, when its Redis goes away."""

import signal
from contextlib import ExitStack

import psutil
import pytest
from celery import Celery

from leagues.services.dispatch import SETTLE_TASK
from rig import servers

pytestmark = pytest.mark.server


def test_a_worker_that_holds_a_message_outlives_redis(tmp_path):
    port = servers.free_port()
    with ExitStack() as stack:
        redis = stack.enter_context(servers.redis(port))
        env = servers.site_env(WHISTLEBOOK_DATA=tmp_path, REDIS_URL=redis.url, CELERY_SKIP_CHECKS=1, TMPDIR=tmp_path)
        worker = stack.enter_context(servers.worker(env, "--loglevel", "info"))
        stack.callback(worker.kill)
        servers.wait_for(lambda: " ready." in worker.output(), "the worker")
        (child,) = psutil.Process(worker.pid).children()
        stack.callback(child.kill)
        child.send_signal(signal.SIGSTOP)  # It accepts no task now, so the message stays unacknowledged.
        with Celery(broker=redis.url, set_as_current=False) as sender:
            sender.send_task(SETTLE_TASK, [1])
        servers.wait_for(lambda: "received" in worker.output(), "the message")

        redis.kill()
        servers.wait_for(lambda: "Cannot connect" in worker.output() or "Unrecoverable" in worker.output(), "the loss")
        assert "Unrecoverable" not in worker.output()
        stack.enter_context(servers.redis(port))
        servers.wait_for(lambda: worker.output().count("Connected to redis") == 2, "the worker to reconnect")
