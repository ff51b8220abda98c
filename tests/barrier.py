"""Waiting for the suite's worker, which takes its tasks one at a time and in order."""

import uuid

import redis
from celery import shared_task
from django.conf import settings

from rig.servers import PATIENCE


@shared_task
def reached(key):
    with redis.Redis.from_url(settings.REDIS_URL) as server:
        server.rpush(key, 1)


def drain():
    """Return once every task sent so far has run. Without Redis they already have."""
    if settings.REDIS_URL:
        key = uuid.uuid4().hex
        reached.delay(key)
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=PATIENCE + 5) as server:
            assert server.blpop(key, PATIENCE), "The worker did not answer."
