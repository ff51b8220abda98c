"""The suite's worker, which takes its tasks one at a time and in order, and how to wait for it."""

import random
import uuid

import redis
import time_machine
from celery import shared_task
from celery.signals import worker_process_init
from django.conf import settings

from ledger import dice
from rig.servers import PATIENCE
from tests.support.defaults import NOW, SEED


@worker_process_init.connect
def stop_the_clock(**kwargs):
    time_machine.travel(NOW, tick=False).start()


@shared_task
def reached(key):
    dice.system_random = random.Random(SEED)  # What comes next does not depend on the tests before it.
    with redis.Redis.from_url(settings.REDIS_URL) as server:
        server.rpush(key, 1)


def drain():
    """Return once every task sent so far has run. Without Redis they already have."""
    if settings.REDIS_URL:
        key = uuid.uuid4().hex
        reached.delay(key)
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=PATIENCE + 5) as server:
            assert server.blpop(key, PATIENCE), "The worker did not answer."
